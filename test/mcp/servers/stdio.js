// Usage: stdio.js v1 | both | modern
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { serverV1, serverV2 } from "./sdk.js";

const kind = process.argv[2];
if (kind === "v1") await serverV1().connect(new StdioServerTransport());
else serveStdio(serverV2, { legacy: kind === "modern" ? "reject" : "serve" });
