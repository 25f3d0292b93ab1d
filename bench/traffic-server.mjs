// Usage: traffic-server.mjs [http]. Its one tool returns 10 KB of JSON, different for each page.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

const PAGE_SIZE = 104;

async function serve(transport) {
  const server = new McpServer({ name: "projects", version: "1.0.0" });
  server.registerTool("list_projects", { inputSchema: { page: z.number() } }, ({ page }) => {
    const items = Array.from({ length: PAGE_SIZE }, (_, offset) => {
      const id = page * PAGE_SIZE + offset;
      return { id, name: `project-${id}`, status: "active", summary: "Move billing to the new ledger" };
    });
    return { content: [{ type: "text", text: JSON.stringify({ items, has_more: true }) }] };
  });
  await server.connect(transport);
  return transport;
}

if (process.argv[2] === "http") {
  const sessions = new Map();
  const newSession = () => {
    const onsessioninitialized = (id) => sessions.set(id, transport);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID, onsessioninitialized });
    return serve(transport);
  };
  const listener = createServer(async (request, response) => {
    const transport = sessions.get(request.headers["mcp-session-id"]) ?? (await newSession());
    await transport.handleRequest(request, response);
  }).listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${listener.address().port}/mcp`));
} else {
  await serve(new StdioServerTransport());
}
