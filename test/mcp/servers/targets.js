import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { connect } from "../../../src/mcp/connect.ts";

export const script = (name) => fileURLToPath(new URL(name, import.meta.url));

export const node = (...args) => ({ command: process.execPath, args });

export const faulty = (pages) => ({ ...node(script("faulty.js")), env: pages && { PAGES: JSON.stringify(pages) } });

/** A connection that is closed when the test ends. */
export async function open(target, onSecret = () => {}) {
  const connection = await connect(target, { onSecret });
  onTestFinished(() => connection.close());
  return connection;
}

/** The parts of the Unreachable that a promise rejects with. */
export function outageOf(promise) {
  return promise.then(
    () => "reached",
    ({ reason, message, said }) => ({ reason, message, said }),
  );
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nothing may reap an orphan that has ended.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
