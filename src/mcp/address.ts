// A server's URL, and the wait for a local one to come up.
import { createConnection } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Unreachable } from "./connection.ts";
import type { Wire } from "./wire.ts";

const POLL_MS = 25;
const KNOCK_MS = 1000;

export function addressOf(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new Unreachable("start", "could not be reached: its url must be an http:// or https:// address");
}

function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

function isListening(url: URL): Promise<boolean> {
  const socket = createConnection({ host: url.hostname.replace(/^\[|\]$/g, ""), port: portOf(url), timeout: KNOCK_MS });
  return new Promise<boolean>((resolve) => {
    socket.on("connect", () => resolve(true));
    socket.on("error", () => resolve(false));
    socket.on("timeout", () => resolve(false));
  }).finally(() => socket.destroy());
}

/** A server left over from another run would be measured in place of the one under test. */
export async function refuseIfTaken(url: URL): Promise<void> {
  if (await isListening(url))
    throw new Unreachable("start", `did not start: another program listens on port ${portOf(url)}`);
}

export async function untilListening(url: URL, wire: Wire): Promise<void> {
  let waiting = true;
  try {
    await wire.within(`listen on port ${portOf(url)}`, async () => {
      while (waiting && !(await isListening(url))) await sleep(POLL_MS);
    });
  } finally {
    waiting = false;
  }
}
