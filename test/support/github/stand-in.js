// A local stand-in for GitHub: one loopback server for the REST API, the artifact service and its storage.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { HOME, Repository } from "./repository.js";
import { NOT_FOUND, restRoutes } from "./rest.js";
import { resultsRoutes, runtimeToken } from "./results.js";

export const BOT = "github-actions[bot]";
export const PERMISSIONS = { actions: "read", contents: "read", issues: "write", "pull-requests": "write" };

export class StandIn {
  repo = new Repository();
  /** Such as "GET /repos/acme/shop/pulls/3". */
  requests = [];
  #tokens = new Map();
  #interceptions = [];
  #routes = Object.entries({ ...restRoutes(this.repo, this.#tokens), ...resultsRoutes(this.repo) });
  #server = createServer((request, response) => this.#serve(request, response));

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  /** As on GitHub, a fork's and Dependabot's runs can only read, whatever the workflow asks for. */
  tokenFor(run, { permissions = PERMISSIONS, login = BOT } = {}) {
    const isReadOnly = run.head.repository !== HOME || run.actor === "dependabot[bot]";
    const levels = Object.entries(permissions).map(([scope, level]) => [scope, isReadOnly ? "read" : level]);
    const token = `ghs_${randomUUID()}`;
    this.#tokens.set(token, { login, permissions: Object.fromEntries(levels) });
    return token;
  }

  /** The variables that lead the toolkit here. The server's address is never contacted. */
  addresses(run) {
    return {
      GITHUB_SERVER_URL: "http://github.localhost",
      GITHUB_API_URL: this.url,
      GITHUB_GRAPHQL_URL: `${this.url}/graphql`,
      ACTIONS_RESULTS_URL: `${this.url}/`,
      ACTIONS_RUNTIME_TOKEN: runtimeToken(run),
    };
  }

  /** Has `handle(serve, request)` answer the next `times` requests that match. `serve()` gives the usual reply. */
  intercept(pattern, handle, times = Infinity) {
    this.#interceptions.push({ pattern, handle, times });
  }

  fail(pattern, status, { times, headers, ...body } = {}) {
    this.intercept(pattern, () => ({ status, headers, body: { message: "Server Error", ...body } }), times);
  }

  #route(line, request) {
    for (const [route, handle] of this.#routes) {
      const match = line.match(`^${route}$`);
      if (match) return handle({ ...request, params: match.slice(1) }) || NOT_FOUND;
    }
    return NOT_FOUND;
  }

  async #serve(incoming, response) {
    const { method, headers } = incoming;
    const url = new URL(incoming.url, this.url);
    const bytes = await buffer(incoming);
    const request = { method, headers, url, bytes, json: () => JSON.parse(bytes) };
    const line = `${method} ${url.pathname}`;
    this.requests.push(line);
    const serve = () => this.#route(line, request);
    const interception = this.#interceptions.find((each) => each.pattern.test(line) && each.times-- > 0);
    const reply = await (interception ? interception.handle(serve, request) : serve());
    const isRaw = Buffer.isBuffer(reply.body);
    response.writeHead(reply.status ?? 200, {
      ...(!isRaw && { "content-type": "application/json" }),
      ...reply.headers,
    });
    response.end(isRaw ? reply.body : JSON.stringify(reply.body ?? {}));
  }
}
