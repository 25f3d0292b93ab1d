import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { PROFILES } from "../../src/hosts/profiles/index.ts";
import { chooseRelease } from "../../src/hosts/releases.ts";
import { cli, project, ROOT } from "../support/cli.js";

test("hosts list shows every profile with its evidence", async () => {
  const { status, stdout } = await cli(["hosts", "list"]);
  expect(status).toBe(0);
  for (const { id, title, evidence } of PROFILES) {
    expect(stdout).toContain(`${id}: ${title}`);
    expect(stdout).toContain(`${evidence.source} (${evidence.date})`);
  }
});

test("the nightly workflow probes the latest release of every package that a host comes from", () => {
  const { jobs } = parse(readFileSync(join(ROOT, ".github/workflows/hosts.yml"), "utf8"));
  const probed = jobs.probe.strategy.matrix.host.map((words) => chooseRelease(words.split(" ")[0]));
  const packages = PROFILES.flatMap(({ releases }) => releases.flatMap(({ launch }) => launch?.package ?? []));
  expect(new Set(probed.map(({ release, wanted }) => `${release.launch.package}@${wanted}`))).toEqual(
    new Set(packages.map((name) => `${name}@latest`)),
  );
});

test("hosts install takes a suite's hosts from the cache, with no npm", async () => {
  const cwd = project({
    [`cache/openai-codex-${process.platform}-${process.arch}-0.1.2/node_modules/@openai/codex/bin/codex.js`]: "",
    "suite.yml": {
      hosts: ["codex@latest", "cursor", { name: "gateway", limit: { chars: 10 } }],
      servers: { any: { command: "any" } },
      canaries: [{ name: "any", call: "any" }],
    },
  });
  const options = { cwd, env: { MCP_CANARY_CACHE: "cache", PATH: cwd } };
  const { status, stdout } = await cli(["hosts", "install", "suite.yml"], options);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^Codex 0\.1\.2 is in .*\nCursor cannot run headless.*\n$/),
  ]);
  expect(await cli(["hosts", "install", "--host", "cline"], options)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Cannot install cline@3.0.76: there is no command npm"),
  });
});

test.each([
  [["codx"], 'mcp-canary: There is no host "codx". Did you mean "codex"?\n'],
  [["vscode"], "mcp-canary: VS Code has no program that can run headless.\n"],
  [["codex", "--set", "modl=x"], 'mcp-canary: Codex has no setting "modl". Did you mean "model"?\n'],
])("hosts probe %j is refused", async (args, stderr) => {
  expect(await cli(["hosts", "probe", ...args])).toEqual({ status: 2, stdout: "", stderr });
});
