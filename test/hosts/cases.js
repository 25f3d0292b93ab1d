// What the real hosts handed the model, and the entries of `hosts` that stand for those set-ups.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolveHost } from "../../src/hosts/resolve.ts";
import { NEEDLES } from "../data/host-payloads.mjs";

export const CASES = JSON.parse(readFileSync(new URL("../data/host-cases.json", import.meta.url), "utf8"));
export const TOOL = { name: "emit", inputSchema: { type: "object" } };

/** A host from an id, or from the keys of an entry. */
export function hostOf(entry, settings) {
  const keys = typeof entry === "string" ? { host: entry, name: entry, settings } : { name: "ours", ...entry };
  return resolveHost({ ...keys, at: { file: "suite.yml", line: 3 } });
}

/** The host behind a column of the cases. */
export function hostOfColumn(column) {
  return column === "codex-direct" ? hostOf("codex", { model: "gpt-5.5" }) : hostOf(column);
}

/** A view in the terms of the cases. */
export function outcomeOf({ action, inline }) {
  return { action, inline: NEEDLES.filter((needle) => inline.includes(needle)) };
}

export function textResult(...texts) {
  return { content: texts.map((text) => ({ type: "text", text })) };
}

/** A process that has ended but has not been reaped does not count. */
export function isRunning(pid) {
  if (process.platform === "win32") return spawnSync("tasklist", ["/fi", `pid eq ${pid}`]).stdout.includes(` ${pid} `);
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)]).stdout.toString());
}
