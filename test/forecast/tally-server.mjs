// An MCP server whose one result has `width` characters for each record: node tally-server.mjs RECORDS
import { createInterface } from "node:readline";

const records = Number(process.argv[2]);

const methods = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "tally", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "list", inputSchema: { type: "object" } }] }),
  "tools/call": ({ arguments: { width, limit = Infinity, failAbove = Infinity } }) => {
    const isError = records > failAbove;
    return {
      isError,
      content: [{ type: "text", text: isError ? "No" : "x".repeat(width * Math.min(records, limit)) }],
    };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
