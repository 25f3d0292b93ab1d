// Request handlers for each HTTP transport, on the official SDKs.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { serverV1, serverV2 } from "./sdk.js";

export function streamable(options) {
  const sessions = new Map();
  return async (request, response, body) => {
    let transport = sessions.get(request.headers["mcp-session-id"]);
    if (!transport) {
      const onsessioninitialized = (id) => sessions.set(id, transport);
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized,
        ...options,
      });
      await serverV1().connect(transport);
    }
    await transport.handleRequest(request, response, body);
  };
}

export function oldSse() {
  let transport;
  return async (request, response, body) => {
    if (request.url.startsWith("/messages")) return transport.handlePostMessage(request, response, body);
    if (request.method !== "GET") return response.writeHead(404).end();
    transport = new SSEServerTransport("/messages", response);
    await serverV1().connect(transport);
  };
}

export function modern(legacy = "reject") {
  const handler = createMcpHandler(serverV2, { legacy });
  return async (request, response) => {
    const { method, headers } = request;
    const body = method === "POST" ? Readable.toWeb(request) : undefined;
    const answer = await handler.fetch(
      new Request(`http://${headers.host}${request.url}`, { method, headers, body, duplex: "half" }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    for await (const chunk of answer.body ?? []) response.write(chunk);
    response.end();
  };
}

/** Serves on loopback until the test ends, and gives the URL. */
export async function serve(handler) {
  const server = createServer((request, response) => handler(request, response));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

/** A loopback port that was free a moment ago. */
export async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}
