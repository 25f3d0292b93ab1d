import { readFileSync } from "node:fs";

const size = (tokens) => ({ chars: tokens * 4, bytes: tokens * 4, tokens, lines: 1, longestLine: tokens * 4 });

/** A row as the tap writes it, for a result of this many tokens. */
export function row(tokens, changes = {}) {
  return {
    format: 1,
    time: "2026-03-01T10:00:00.000Z",
    server: "tracker",
    serverVersion: "1.0.0",
    tool: "list",
    readOnly: true,
    args: {},
    omitted: [],
    outcome: "ok",
    durationMs: 5,
    client: "codex-mcp-client",
    host: "codex",
    text: size(tokens),
    structured: null,
    media: { count: 0, bytes: 0 },
    markers: [],
    markerReach: null,
    hosts: { codex: "passed" },
    ...changes,
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const logOf = (rows) => rows.map((each) => `${JSON.stringify(each)}\n`).join("");

export function rowsIn(file) {
  return readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
