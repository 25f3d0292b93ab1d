import { expect } from "vitest";
import { GROWN, test } from "./seeded.js";

test("a night that cannot run says so in the issue, once, until one can", async ({ repo, act, seed: _ }) => {
  await act(repo.start("workflow_dispatch"), { files: {} });
  expect(repo.issues).toEqual([]);
  for (const _night of [1, 2]) expect((await act(repo.start("schedule"), { files: {} })).status).toBe(2);
  expect(repo.issues).toMatchObject([{ state: "open", body: expect.stringContaining("checked nothing") }]);
  expect(repo.comments).toEqual([]);
  await act(repo.start("schedule"));
  expect(repo.issues).toMatchObject([{ state: "closed" }]);
});

test("a quiet night that cannot renew the baseline opens the issue", async ({ github, repo, act, seed: _ }) => {
  github.fail(/CreateArtifact/, 403, { code: "resource_exhausted", msg: "insufficient usage to create artifact" });
  await act(repo.start("schedule"));
  expect(repo.issues).toMatchObject([{ body: expect.stringMatching(/renew the baseline.*quota is full/s) }]);
});

test("a lost baseline is not passed off as a recovery", async ({ repo, act, seed: _ }) => {
  await act(repo.start("schedule"), { state: GROWN });
  repo.artifacts.length = 0;
  await act(repo.start("schedule"), { state: GROWN });
  expect(repo.comments).toMatchObject([{ body: expect.stringContaining("The baseline is gone") }]);
});

test("a slow night is silenced by a newer commit's acceptance, not by a merge", async ({ repo, act, seed: _ }) => {
  const [slow, slower] = [repo.start("schedule"), repo.start("schedule")];
  await act(repo.push());
  await act(slow, { state: GROWN });
  expect(repo.issues).toMatchObject([{ state: "open" }]);
  await act(repo.start("workflow_dispatch"), { state: GROWN, inputs: { accept: true } });
  await act(slower, { state: GROWN });
  expect(repo.issues).toMatchObject([{ state: "closed" }]);
});
