// The server that the files beside it were made with. It needs no package, and must never change.
import { createInterface } from "node:readline";

const items = (from, count) => Array.from({ length: count }, (_, index) => ({ id: from + index, note: "A note. ".repeat(70) }));
const inputSchema = { type: "object", properties: { cursor: { type: "number" }, state: { enum: ["open", "all"] } } };
const answers = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "released", version: "1" } }),
  "tools/list": () => ({ tools: ["list", "write"].map((name) => ({ name, inputSchema, annotations: { readOnlyHint: name === "list" } })) }),
  "tools/call": ({ name, arguments: { cursor = 0 } }) => {
    const page = { items: items(cursor, Number(process.env.PAGE)), has_more: cursor === 0, next: cursor === 0 ? 1000 : null };
    const data = name === "list" ? page : { ok: true };
    return { content: [{ type: "text", text: JSON.stringify(data) }], structuredContent: data };
  },
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (answers[method]) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: answers[method](params) }));
}
