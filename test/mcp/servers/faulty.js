// A stdio server with the faults that no SDK lets through. Each tool is one fault.
// PAGES is the JSON of its tools/list results, by cursor; "first" is the page that has none.
import { closeSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";

const pages = JSON.parse(process.env.PAGES ?? '{"first":{"tools":[]}}');
const write = (text) => process.stdout.write(text);
const line = (id, resultJson) => `{"jsonrpc":"2.0","id":${id},"result":${resultJson}}\n`;
const answer = (id, result) => write(line(id, JSON.stringify(result)));
const say = (id, text) => answer(id, { content: [{ type: "text", text }] });
const refuse = (id, code, message) => write(`${JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } })}\n`);
const flood = (text) => process.stdout.write(text, () => flood(text));

const tools = {
  raw: (id, { json }) => write(line(id, json)),
  extra_key: (id) => write(`{"jsonrpc":"2.0","id":${id},"took":3,"result":{"content":[]}}\n`),
  refuse: (id) => refuse(id, -32602, "No such project"),
  fill: (id, { chars }) => say(id, "x".repeat(chars)),
  nest: (id, { depth }) =>
    write(line(id, `{"content":[],"structuredContent":${'{"a":'.repeat(depth)}1${"}".repeat(depth)}}`)),
  repeat: (id) => write(line(id, '{"content":[],"turn":1}') + line(id, '{"content":[],"turn":2}')),
  late: (id, { ms }) => setTimeout(() => say(id, String(ms)), ms),
  environment: (id) => say(id, JSON.stringify(process.env)),
  pid: (id) => say(id, String(process.pid)),
  hang() {},
  mute: () => closeSync(1),
  endless_line: () => flood("x".repeat(1 << 20)),
  endless_noise: () => flood("still working\n".repeat(1000)),
  banner(id) {
    write('Server ready\n{"level":"info"}\n');
    say(id, "done");
  },
  loud: (id) => process.stderr.write("debug line\n".repeat(500_000), () => say(id, "done")),
  crash() {
    throw new RangeError("the pool is empty");
  },
  cut(id) {
    writeSync(1, line(id, '{"content":[]}').slice(0, 30));
    process.exit(0);
  },
  stubborn(id) {
    process.on("SIGTERM", () => {});
    setTimeout(() => {}, 60_000);
    say(id, String(process.pid));
  },
};

const methods = {
  initialize: (id, { protocolVersion }) =>
    answer(id, { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "faulty", version: "1" } }),
  "tools/list"(id, { cursor = "first" } = {}) {
    if (pages === "endless") answer(id, { tools: [], nextCursor: String(id) });
    else if (cursor in pages) answer(id, pages[cursor]);
    else refuse(id, -32603, "The list is broken");
  },
  "tools/call": (id, params) => tools[params.name](id, params.arguments),
};

createInterface({ input: process.stdin }).on("line", (text) => {
  const { id, method, params } = JSON.parse(text);
  methods[method]?.(id, params);
});
