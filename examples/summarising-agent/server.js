// A server that returns the first 100 of 1,400 projects, and says so.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const items = Array.from({ length: 100 }, (_, index) => ({ id: index + 1, name: `project-${index + 1}` }));
const page = { items, has_more: true, next_cursor: "after-100" };

const server = new McpServer({ name: "tracker", version: "1.0.0" });
server.registerTool("list_projects", { description: "List projects", annotations: { readOnlyHint: true } }, () => ({
  content: [{ type: "text", text: JSON.stringify(page) }],
}));
await server.connect(new StdioServerTransport());
