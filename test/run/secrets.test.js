import { expect, test, vi } from "vitest";
import { parseBaseline } from "../../src/baseline/file.ts";
import { Environment } from "../../src/suite/environment.ts";
import { check, failure, json, runSuite, said, suiteFor, toolServer } from "../support/tool-server.js";

test.each([
  ["postgres://app:hunter%402@db/app", "hunter@2"],
  ["https://auth.example:8443/mcp?user=7&api_key=abcdefgh", "abcdefgh"],
  ["https://hooks.example/s/ZjQ1NTk4YWQtMmE3Ny00YjE2/mcp", "ZjQ1NTk4YWQtMmE3Ny00YjE2"],
  ["Server=db;Pwd=opensesame;", "opensesame"],
  ['{"Authorization":"Bearer ntn_abcdef"}', "ntn_abcdef"],
])("a part of the variable %s is hidden on its own", (value, part) => {
  const environment = new Environment({ SETTING: value });
  environment.lookup({ name: "SETTING" });
  expect(environment.redact(`Refused ${part}.`)).toBe("Refused ***.");
});

test("secrets in a url as written, a proxy's address and a fixture's output are hidden", async () => {
  vi.stubEnv("ALL_PROXY", "socks://me:pr0xy-word@localhost");
  const server = await toolServer({ list: ({ db }) => failure(`${db} hunter22 abc123xyz pr0xy-word`) });
  const command = [process.execPath, "-p", "'postgres://app:hunter' + '22@db/app'"];
  const suite = suiteFor(
    { url: `${server.url}?key=abc123xyz` },
    { args: { db: "${fixture.db}" } },
    { fixtures: { db: { records: 1, command } } },
  );
  expect(said(await runSuite(suite), "outcome")).toContain("`${fixture.db} *** *** ***`");
});

test("an ordinary word under a secret's name leaves names and the baseline whole", async () => {
  const headers = { "Auth-Source": "profile", Password: "canary" };
  const { canaries, stored } = await check(() => json({}), {}, { hosts: ["codex"], server: { headers } });
  expect(canaries[0].name).toBe("canary");
  expect(parseBaseline(JSON.stringify(stored), "stored").accepted.calls).toHaveLength(1);
});
