// Answers every call with the text of one file.
import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "huge", version: "1" });
server.registerTool("dump", {}, () => ({ content: [{ type: "text", text: readFileSync(process.argv[2], "utf8") }] }));
await server.connect(new StdioServerTransport());
