// An MCP server whose one tool returns the result in the JSON file that its argument names.
import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "emitter", version: "1.0.0" });
server.registerTool("emit", {}, () => JSON.parse(readFileSync(process.argv[2], "utf8")));
await server.connect(new StdioServerTransport());
