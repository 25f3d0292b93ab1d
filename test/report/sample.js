// Builders of reports. Each result is checked against the real schema.
import { reportSchema } from "../../src/report/schema.ts";

export function finding(fields = {}) {
  return {
    kind: "growth",
    severity: "error",
    new: true,
    message: "",
    server: "tracker",
    canary: "all-projects",
    tool: "list_projects",
    host: null,
    step: 0,
    check: "",
    title: "`list_projects` grew 41%",
    effect: "",
    detail: "It went from 8,120 to 11,450 tokens. The new field `$.items[*].audit` adds 3,290 of them.",
    remedy: "Make the field opt-in.",
    needsBaseline: true,
    excused: null,
    fails: true,
    location: { file: "canaries/tracker.yml", line: 12 },
    ...fields,
  };
}

export function overflow(host, effect, fields = {}) {
  const title = "`list_projects` does not reach the model whole";
  return finding({ kind: "overflow", host, effect, title, detail: "", remedy: "Return less.", ...fields });
}

export function view(fields = {}) {
  return {
    action: "passed",
    channel: "text",
    marker: null,
    evidence: "profile",
    version: "1.0.0",
    load: { used: 11_450, limit: 25_000, unit: "tokens" },
    kept: [[0, 1]],
    markerAt: [],
    ...fields,
  };
}

/** A canary of one step. `pages` has the hosts' views of each page. */
export function canary({
  name = "all-projects",
  tool = "list_projects",
  pages = [{ codex: view() }],
  step,
  ...rest
} = {}) {
  const text = { chars: 40_000, bytes: 40_000, tokens: 11_450, lines: 1, longestLine: 40_000 };
  const call = { tool, step: 0, isError: false, text, structured: null, media: { count: 0, bytes: 0 }, records: 100 };
  const sizes = { tokens: 11_450, before: 8120, newEntry: false, ceiling: null, trend: [8120, null, 8120, 11_450] };
  return {
    name,
    server: "tracker",
    outcome: "pass",
    skipped: null,
    calls: pages.map((hosts, page) => ({ ...call, page, hosts })),
    steps: pages.length > 0 ? [{ step: 0, server: "tracker", tool, ...sizes, ...step }] : [],
    scores: [],
    ...rest,
  };
}

export function server(fields = {}) {
  const tools = [
    { name: "get_project", tokens: 90 },
    { name: "list_projects", tokens: 210 },
  ];
  return {
    name: "tracker",
    external: false,
    outcome: "pass",
    skipped: null,
    version: "2.0.0",
    versionBefore: "2.0.0",
    catalog: { tokens: 300, before: 250, tools },
    ...fields,
  };
}

export function report({ run, ...fields } = {}) {
  const stamp = { time: "2026-03-04T12:00:00Z", commit: "f".repeat(40) };
  return reportSchema.parse({
    format: 1,
    verdict: "fail",
    counts: { errors: 1, warnings: 0, notices: 0 },
    run: { ...stamp, kind: "pull_request", accept: false, failOn: "error", live: false, shard: null, ...run },
    baseline: { time: "2026-03-01T09:00:00Z", commit: "0123456789".repeat(4), values: "latest", behind: 2 },
    notes: [],
    servers: [server()],
    canaries: [canary()],
    findings: [finding()],
    ...fields,
  });
}

/** A report with something in every section. */
export function fullReport() {
  const saves = "saves it to a file and shows the model its start";
  const cut = view({
    action: "truncated",
    marker: "lost",
    kept: [
      [0, 0.3],
      [0.7, 1],
    ],
    markerAt: [0.5],
  });
  const spilled = view({ action: "spilled", marker: "file", kept: [[0, 0.2]], markerAt: [0.5] });
  const whole = view({ marker: "inline", markerAt: [0.5] });
  const waived = { fails: false, canary: "search", tool: "search", detail: "", remedy: "" };
  const score = { host: "claude-code", runs: 5, passed: 4, minPass: 4, turns: 3, resultTokens: 9100, repeatedCalls: 0 };
  return report({
    notes: ["The token is read-only, so there is no comment."],
    servers: [
      server({ versionBefore: "1.9.0" }),
      server({ name: "billing", outcome: "skipped", skipped: "`BILLING_TOKEN` is not set", catalog: null }),
    ],
    canaries: [
      canary({
        name: "search",
        tool: "search",
        pages: [{ codex: view() }, { codex: view() }],
        step: { before: 11_450 },
      }),
      canary({
        pages: [
          { "claude-code": { ...whole, evidence: "live" }, codex: cut, "gemini-cli": spilled, opencode: spilled },
        ],
      }),
      canary({ name: "invoices", server: "billing", outcome: "skipped", skipped: "its server was skipped", pages: [] }),
      canary({ name: "count-projects", pages: [], scores: [score] }),
    ],
    findings: [
      finding(),
      overflow("codex", "cuts it and gives no pointer to the rest"),
      overflow("gemini-cli", saves),
      overflow("opencode", saves),
      finding({
        ...waived,
        kind: "payload",
        severity: "warning",
        new: false,
        excused: "base",
        title: "`search` sends base64",
      }),
      finding({
        ...waived,
        kind: "catalog",
        severity: "notice",
        canary: null,
        step: null,
        title: "`archive` is a new tool",
      }),
    ],
  });
}
