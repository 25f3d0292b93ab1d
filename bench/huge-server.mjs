// Answers every call with about 50 MB of JSON records.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const record = (_, id) => ({
  id,
  name: `project-${id}`,
  owner: ["Ada Okafor", "福井 花"][id % 2],
  note: `Migration of pipeline ${id * 7919}`,
});
const server = new McpServer({ name: "huge", version: "1" });
server.registerTool("dump", {}, () => ({
  content: [{ type: "text", text: JSON.stringify({ items: Array.from({ length: 520_000 }, record), has_more: true }) }],
}));
await server.connect(new StdioServerTransport());
