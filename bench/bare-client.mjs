// The least that a script can do to make a suite's calls: the SDK, and no measuring.
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const { server, canaries } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const client = new Client({ name: "bare", version: "1" });
await client.connect(new StdioClientTransport({ ...server, stderr: "ignore" }));
for (const { call, args } of canaries) await client.callTool({ name: call, arguments: args });
await client.close();
