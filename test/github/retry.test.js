import { expect, test } from "vitest";
import { rateLimitSeconds } from "../../src/github/retry.ts";

const wait = (status, message, headers = {}) => rateLimitSeconds({ status, message, response: { headers } });

test("a rate limit is told from a missing permission", () => {
  expect(wait(403, "Forbidden", { "retry-after": "7" })).toBe(7);
  expect(wait(429, "Too Many Requests", { "retry-after": "0" })).toBe(0);
  expect(wait(429, "Too Many Requests")).toBe(60);
  expect(wait(403, "You have exceeded a secondary rate limit")).toBe(60);
  expect(wait(403, "Resource not accessible by integration", { "x-ratelimit-remaining": "990" })).toBe(null);
  expect(wait(404, "Not Found", { "retry-after": "7" })).toBe(null);
});

test("a spent primary limit lasts until its reset", () => {
  const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + 1000) };
  expect(wait(403, "API rate limit exceeded", headers)).toBeCloseTo(1000, -2);
});
