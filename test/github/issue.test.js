import { expect } from "vitest";
import { canary, finding, report } from "../report/sample.js";
import { test as base } from "../support/github/runner.js";
import { enter } from "./in-process.js";

const test = base.extend(
  "night",
  ({ github, scratch, repo }) =>
    async (findings, { key = "default", ...rest } = {}) => {
      const { api, run } = await enter({ github, scratch }, repo.start("schedule"));
      const { keepIssue } = await import("../../src/github/issue.ts");
      await keepIssue(api, { key, runUrl: run.url, report: report({ run: { kind: "schedule" }, findings, ...rest }) });
    },
);

test.for([
  ["an error", 1, {}],
  ["a shrink", 1, { kind: "shrink", severity: "warning", fails: false }],
  ["another warning", 0, { kind: "payload", severity: "warning", fails: false }],
  ["a known fault", 0, { excused: "known", fails: false }],
])("%s opens %i issue", async ([, count, fields], { repo, night }) => {
  await night([finding(fields)]);
  expect(repo.issues).toHaveLength(count);
});

test("new numbers update the issue, a new finding adds a comment, and recovery closes it", async ({ repo, night }) => {
  await night([finding()]);
  await night([finding({ title: "It grew 77%" })]);
  expect(repo.issues[0].body).toContain("It grew 77%");
  expect(repo.comments).toEqual([]);
  await night([finding(), finding({ canary: "search" })]);
  await night([finding({ canary: "search" }), finding()]);
  await night([]);
  expect(repo.comments.map(({ body }) => body.slice(0, 26))).toEqual([
    "The findings have changed.",
    "The canaries have recovere",
  ]);
  expect(repo.issues).toMatchObject([{ state: "closed" }]);
});

test("a night that did not measure everything is no recovery", async ({ repo, night }) => {
  await night([finding()]);
  await night([], { canaries: [canary({ outcome: "unreachable", pages: [] })] });
  expect(repo.issues).toMatchObject([{ state: "open" }]);
});

test("a canary that every night skips does not hold the issue open", async ({ repo, night }) => {
  await night([finding()]);
  await night([], { canaries: [canary({ outcome: "skipped", skipped: "It needs `--live`.", pages: [] })] });
  expect(repo.issues).toMatchObject([{ state: "closed" }]);
});

test("finds its issue past the first page, and closes no one else's", async ({ repo, night }) => {
  await night([finding()]);
  await night([finding()], { key: "other" });
  repo.addIssue({ body: repo.issues[0].body }, "mallory");
  for (let count = 0; count < 150; count++) repo.addIssue({ body: null }, "ada");
  await night([]);
  expect(repo.issues.filter(({ state }) => state === "closed")).toEqual([repo.issues[0]]);
  expect(repo.issues[1].title).toContain("(other)");
});
