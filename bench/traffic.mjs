// What the tap adds to a call, and what `stats` takes for a million rows. Needs a built dist/.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const SERVER = fileURLToPath(new URL("traffic-server.mjs", import.meta.url));
const WARM_UP_CALLS = 300;
const TIMED_CALLS = 1000;
/** A host waits for its model between calls, for far longer than this. */
const PAUSE_MS = 2;
const ROWS = 1_000_000;

function median(values) {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)];
}

function linesOf(file) {
  return readFileSync(file, "utf8").trimEnd().split("\n");
}

/** The two clients take turns, so that both meet the same load on the machine. */
async function medianCallTimes(transports) {
  const clients = transports.map(() => new Client({ name: "claude-code", version: "2.1.358" }));
  await Promise.all(clients.map((client, index) => client.connect(transports[index])));
  const times = clients.map(() => []);
  for (let page = 0; page < WARM_UP_CALLS + TIMED_CALLS; page++) {
    for (const [index, client] of clients.entries()) {
      const start = performance.now();
      await client.callTool({ name: "list_projects", arguments: { page } });
      if (page >= WARM_UP_CALLS) times[index].push(performance.now() - start);
      await sleep(PAUSE_MS);
    }
  }
  await Promise.all(clients.map((client) => client.close()));
  return times.map(median);
}

function latencyRow(transport, [direct, tapped], log) {
  const isWhole = linesOf(log).length === WARM_UP_CALLS + TIMED_CALLS;
  return {
    work: `A 10 KB call through the tap, on ${transport}`,
    measured: `${(tapped - direct).toFixed(2)} ms added to ${direct.toFixed(2)} ms${isWhole ? "" : "; rows are missing"}`,
    target: "under 1 ms added to the median",
    holds: isWhole && tapped - direct < 1,
  };
}

async function overStdio(log) {
  const transports = [[SERVER], [CLI, "tap", "--log", log, "--", process.execPath, SERVER]].map(
    (args) => new StdioClientTransport({ command: process.execPath, args }),
  );
  return latencyRow("stdio", await medianCallTimes(transports), log);
}

async function overHttp(log) {
  const children = [];
  const listen = async (...args) => {
    const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
    children.push(child);
    return String((await once(child.stdout, "data"))[0]).trim();
  };
  let times;
  try {
    const direct = await listen(SERVER, "http");
    const tapped = await listen(CLI, "tap", "--log", log, "--url", direct);
    times = await medianCallTimes([direct, tapped].map((url) => new StreamableHTTPClientTransport(new URL(url))));
  } finally {
    await Promise.all(children.map((child) => child.kill() && once(child, "exit")));
  }
  return latencyRow("HTTP", times, log);
}

/** Forty tools on three versions, with sizes from 100 to 200,000 characters. */
function writeLargeLog(file, sample) {
  for (let start = 0; start < ROWS; start += 10_000) {
    const rows = Array.from({ length: 10_000 }, (_, offset) => {
      const index = start + offset;
      const chars = Math.round(100 * 2000 ** ((index * Math.SQRT2) % 1));
      const text = { ...sample.text, chars, bytes: chars, tokens: Math.round(chars / 3.5) };
      const time = new Date(Date.UTC(2026, 0, 1) + index * 1000).toISOString();
      return JSON.stringify({ ...sample, time, tool: `tool_${index % 40}`, serverVersion: `1.${index % 3}.0`, text });
    });
    appendFileSync(file, `${rows.join("\n")}\n`);
  }
}

function millionRows(file, sample) {
  writeLargeLog(file, sample);
  const reportPeak = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";
  const start = performance.now();
  const args = ["--import", reportPeak, CLI, "stats", file, "--format", "json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  const megabytes = (Number(stderr) * 1024) / 1e6;
  return {
    work: "stats on a million rows",
    measured: `${seconds.toFixed(1)} s, ${Math.round(megabytes)} MB`,
    target: "under 10 s and 300 MB",
    holds: JSON.parse(stdout).calls === ROWS && seconds < 10 && megabytes < 300,
  };
}

export default async function traffic() {
  const folder = mkdtempSync(join(tmpdir(), "canary-bench-"));
  try {
    const log = join(folder, "stdio.jsonl");
    const latencies = [await overStdio(log), await overHttp(join(folder, "http.jsonl"))];
    return [...latencies, millionRows(join(folder, "large.jsonl"), JSON.parse(linesOf(log)[0]))];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
