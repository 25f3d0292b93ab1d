// Twenty calls through two real hosts, from the start of the CLI to its report. Installing is not timed.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { payload } from "../test/data/host-payloads.mjs";
import { CLI, installHosts, nodeOffline, ROOT } from "../test/hosts/real/offline.js";

const HOSTS = ["claude-code", "codex"];
const CALLS = 20;
const TARGET_SECONDS = 30;

export default async function live() {
  installHosts(HOSTS);
  const cwd = mkdtempSync(join(tmpdir(), "canary-bench-"));
  try {
    // Both hosts cut a result of this size, and Claude Code must read its file to get the marker back.
    const text = JSON.stringify({ ...JSON.parse(payload("json", 60_000)), has_more: true });
    writeFileSync(join(cwd, "result.json"), JSON.stringify({ content: [{ type: "text", text }] }));
    const server = { command: process.execPath, args: [join(ROOT, "test/hosts/real/server.js"), "result.json"] };
    const marker = { path: "$.has_more", equals: true };
    const canaries = Array.from({ length: CALLS }, (_, index) => ({ name: `call-${index}`, call: "emit", marker }));
    writeFileSync(join(cwd, "suite.yml"), JSON.stringify({ hosts: HOSTS, servers: { server }, canaries }));

    const started = performance.now();
    const { stdout, stderr } = nodeOffline([CLI, "run", "suite.yml", "--live", "--format", "json"], {
      cwd,
      encoding: "utf8",
    });
    const seconds = (performance.now() - started) / 1000;
    if (!stdout) throw new Error(`The live run gave no report: ${stderr}`);
    const views = JSON.parse(stdout).canaries.flatMap(({ calls }) =>
      calls.flatMap(({ hosts }) => Object.values(hosts)),
    );
    const seen = views.filter(({ evidence }) => evidence === "live").length;
    return [
      {
        work: `${CALLS} calls of 60,000 characters through the real Claude Code and Codex`,
        measured: `${seconds.toFixed(1)} s for ${seen} views`,
        target: `${TARGET_SECONDS} s`,
        holds: seconds <= TARGET_SECONDS && seen === CALLS * HOSTS.length,
      },
    ];
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
