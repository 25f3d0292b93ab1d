import { expect } from "vitest";
import { BASELINE, baselinesIn, filesIn } from "../support/github/runner.js";
import { suiteOf } from "../support/github/tiny-suite.js";
import { acceptedRecords, GROWN, test } from "./seeded.js";

test.for([
  ["conflict", 1],
  ["duplicate", 2],
  ["gone", 1],
])("a re-run stores its baseline where the earlier name is: %s", async ([onRerun, count], { repo, act, seed }) => {
  repo.onRerun = onRerun;
  expect((await act(repo.rerun(seed.run))).status).toBe(0);
  expect(baselinesIn(repo)).toHaveLength(count);
  expect(baselinesIn(repo).at(-1).attempt).toBe(2);
});

test("re-runs of an old push and an old night undo no acceptance", async ({ repo, act, seed }) => {
  const oldNight = repo.start("schedule");
  await act(repo.push(), { state: GROWN });
  await act(repo.rerun(seed.run));
  expect((await act(repo.rerun(oldNight), { state: GROWN })).status).toBe(1);
  expect(repo.issues).toEqual([]);
  expect((await act(repo.start("schedule"), { state: GROWN })).status).toBe(0);
});

test("a re-run of the push that edited an external server accepts no later drift", async ({ repo, act }) => {
  const suite = suiteOf("vendor");
  const edited = { "canaries/suite.yml": suite.replace("external: true", "external: true\n    env: { REGION: eu }") };
  const drifted = { files: edited, state: { vendor: { records: 200 } } };
  await act(repo.push(), { files: { "canaries/suite.yml": suite } });
  const edit = repo.push();
  await act(edit, { files: edited });
  await act(repo.start("schedule"), drifted);
  expect((await act(repo.rerun(edit), drifted)).summary).toContain("this re-run stores nothing");
  expect((await act(repo.start("schedule"), drifted)).status).toBe(1);
});

test("a second suite under the same key does not replace the first one's baseline", async ({ repo, act, seed }) => {
  const second = await act(seed.run, { files: { "canaries/suite.yml": suiteOf("more") } });
  expect(second).toMatchObject({ status: 2, errors: expect.stringContaining("a `key` or a `shard` of its own") });
  expect(baselinesIn(repo)).toEqual([seed]);
});

test("a push builds on a baseline that was stored while it ran", async ({ github, repo, act, seed }) => {
  const [first, second] = [repo.push(), repo.push()];
  const finishFirst = async (serve) => {
    await act(first, { state: GROWN });
    return serve();
  };
  github.intercept(/CreateArtifact/, finishFirst, 1);
  // The second push reverts the first.
  await act(second);
  expect(baselinesIn(repo).map(({ run }) => run)).toEqual([seed.run, first, second]);
  expect(baselinesIn(repo).map(acceptedRecords)).toEqual([100, 200, 100]);
  expect(JSON.parse(filesIn(baselinesIn(repo)[2])["baseline.json"]).history).toHaveLength(3);
});

test("a re-run for a pull request's old commit leaves the comment alone", async ({ repo, act, seed: _ }) => {
  const pull = repo.openPull();
  const old = repo.pushTo(pull);
  repo.pushTo(pull);
  expect((await act(repo.rerun(old), { state: GROWN })).status).toBe(1);
  expect(repo.comments).toEqual([]);
});

test("a run by hand on another branch or a tag leaves main's baseline and issue alone", async ({ repo, act, seed }) => {
  repo.push("next", repo.commit(seed.run.sha));
  expect((await act(repo.start("workflow_dispatch", { branch: "next" }), { state: GROWN })).status).toBe(1);
  const tag = await act(repo.start("push", { ref: "refs/tags/main" }), { state: GROWN });
  expect(tag.summary).toContain("stores no baseline");
  expect(repo.issues).toEqual([]);
  expect(baselinesIn(repo, BASELINE).map(({ run }) => run.head.branch)).toEqual(["main", "next"]);
});
