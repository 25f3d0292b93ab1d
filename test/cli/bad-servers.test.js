import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, project, ROOT } from "../support/cli.js";

const raw = (text) => ({ call: "raw", args: { json: `{"content":[{"type":"text","text":"${text}"}]}` } });

/** Each fault, with the finding that it must give. */
const FAULTS = {
  crash: [{ call: "crash" }, "unreachable", /crashed.*the pool is empty/],
  hang: [{ call: "hang", server: "slow" }, "unreachable", /timed out/],
  cut: [{ call: "cut" }, "unreachable", /crashed/],
  line: [{ call: "endless_line" }, "unreachable", /limit of 64 MiB/],
  noise: [{ call: "endless_noise", server: "slow" }, "unreachable", /not JSON-RPC/],
  deep: [{ call: "nest", args: { depth: 100_000 } }, "unreachable", /limit of 500 levels/],
  "deep-text": [
    { ...raw(`${"[".repeat(100_000)}${"]".repeat(100_000)}`), expect: { path: "$[0]" } },
    "outcome",
    /limit of 500 levels/,
  ],
  refuse: [{ call: "refuse" }, "outcome", /JSON-RPC error -32602/],
};

const ODD_BUT_FINE = {
  loud: { call: "loud" },
  repeat: { call: "repeat" },
  surrogate: { ...raw("\\ud800 <|endoftext|>"), expect: { contains: "<|endoftext|>" } },
  proto: { ...raw('{\\"__proto__\\":{\\"has_more\\":true}}'), expect: { path: "$.__proto__.has_more", equals: true } },
  last: { call: "pid" },
};

test("each broken answer is a clear finding, the other canaries still run, and nothing is left behind", async () => {
  const steps = {
    ...Object.fromEntries(Object.entries(FAULTS).map(([name, [step]]) => [name, step])),
    ...ODD_BUT_FINE,
  };
  const tools = [...new Set(Object.values(steps).map(({ call }) => call))].map((name) => ({
    name,
    inputSchema: { type: "object" },
  }));
  const faulty = {
    command: process.execPath,
    args: [join(ROOT, "test/mcp/servers/faulty.js"), "${fixture.account}"],
    env: { PAGES: JSON.stringify({ first: { tools } }) },
  };
  const cwd = project({
    "canaries/suite.yml": {
      fixtures: { account: { records: 1, record: {} } },
      servers: { faulty, slow: { ...faulty, timeout: "3s" }, absent: { command: "no-such-program" } },
      canaries: [...Object.entries(steps), ["absent", { call: "a", server: "absent" }]].map(([name, step]) => ({
        name,
        server: "faulty",
        ...step,
      })),
    },
  });
  const temp = project();
  const { status, stdout, stderr } = await cli(["run", "--format", "json", "--update", "--out", "out"], {
    cwd,
    env: { TMPDIR: temp },
  });
  const { findings, canaries } = JSON.parse(stdout);

  for (const [canary, [, kind, message]] of Object.entries(FAULTS)) {
    expect(findings.filter((finding) => finding.canary === canary && finding.kind === kind)).toMatchObject([
      { message: expect.stringMatching(message) },
    ]);
  }
  expect(findings).toContainEqual(
    expect.objectContaining({ server: "absent", message: expect.stringContaining("there is no command") }),
  );
  expect(findings).toContainEqual(expect.objectContaining({ kind: "protocol", check: "double-answer" }));
  expect(canaries.filter(({ outcome }) => outcome === "pass").map(({ name }) => name)).toEqual(
    Object.keys(ODD_BUT_FINE),
  );
  expect({ status, stderr, left: readdirSync(temp) }).toEqual({
    status: 1,
    stderr: expect.stringMatching(/^Stored the baseline.*\n$/),
    left: [],
  });
});
