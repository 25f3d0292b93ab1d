// Two ways to start the built Action. Loading its libraries takes most of a job's time, so most tests share a process.
import { fork } from "node:child_process";
import { readFileSync } from "node:fs";
import { start } from "../cli.js";

const idle = [];

/** As the runner does it. */
export async function inOwnProcess({ action, cwd, env }) {
  const { status, stdout, stderr } = await start(action, [], { cwd, env }).finished;
  return { status, log: stdout + stderr, summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8") };
}

function warmProcess() {
  const child = fork(new URL("warm-process.mjs", import.meta.url), { execArgv: [] });
  child.unref();
  child.channel.unref();
  return child;
}

export async function inWarmProcess({ action, cwd, env }) {
  const child = idle.pop() ?? warmProcess();
  const result = await new Promise((resolve, reject) => {
    child.removeAllListeners("exit").once("message", resolve);
    child.once("exit", (code) => reject(new Error(`The Action's process ended with ${code} during a job.`)));
    child.send({ action, cwd, env: { PATH: process.env.PATH, ...env } });
  });
  idle.push(child);
  return result;
}
