// The same small server on each generation of the official SDK.
import { McpServer as ServerV1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer as ServerV2 } from "@modelcontextprotocol/server";
import { z } from "zod";

const INFO = { name: "sample", version: "1.2.3" };
const text = (value) => ({ content: [{ type: "text", text: value }] });

export function serverV1() {
  const server = new ServerV1(INFO, { instructions: "Be brief." });
  server.registerTool("echo", { inputSchema: { word: z.string() } }, ({ word }) => text(word));
  server.registerTool("fill", { inputSchema: { chars: z.number(), note: z.string().optional() } }, ({ chars }) =>
    text("é✓ row 12\n".repeat(chars / 10)),
  );
  server.registerTool("progress", {}, async ({ sendNotification, _meta }) => {
    for (const progress of [1, 2]) {
      await sendNotification({ method: "notifications/progress", params: { ..._meta, progress } });
    }
    // The SDK's client drops progress that arrives together with the result.
    await server.server.ping();
    return text('{"items":[1],"has_more":true}');
  });
  const cancelled = {};
  cancelled.promise = new Promise((resolve) => {
    cancelled.resolve = resolve;
  });
  server.registerTool("wait", {}, async ({ signal, sendNotification, _meta }) => {
    signal.addEventListener("abort", () => cancelled.resolve(signal.reason));
    await sendNotification({ method: "notifications/progress", params: { ..._meta, progress: 1 } });
    return text(await cancelled.promise);
  });
  server.registerTool("why_cancelled", {}, async () => text(await cancelled.promise));
  return server;
}

export function serverV2() {
  const server = new ServerV2(INFO, { instructions: "Be brief." });
  server.registerTool("echo", { inputSchema: z.object({ word: z.string() }) }, ({ word }) => text(word));
  const region = z.string().meta({ "x-mcp-header": "Region" });
  server.registerTool("locate", { inputSchema: z.object({ region }) }, (args) => text(args.region));
  return server;
}
