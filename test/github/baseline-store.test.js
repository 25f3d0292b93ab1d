import { describe, expect } from "vitest";
import { FORK } from "../support/github/repository.js";
import { test as base } from "../support/github/runner.js";
import { enter } from "./in-process.js";
import { store } from "./stored.js";

const test = base.extend("find", ({ github, scratch }) => async (started, grant) => {
  const { api, run } = await enter({ github, scratch }, started, grant);
  const { BaselineStore } = await import("../../src/github/baseline-store.ts");
  const found = await new BaselineStore(api, run, "default").find(false);
  const label = (baseline) => baseline?.latest.stamp.time ?? null;
  return { ...found, compared: label(found.compared), stored: label(found.stored), notes: found.notes.join(" ") };
});

const pullRun = (repo, options) => repo.pushTo(repo.openPull(options));
const forkRun = (repo) => pullRun(repo, { from: FORK, branch: "main" });
const repeat = (count, work) => Array.from({ length: count }, work);

describe("trust", () => {
  test("no artifact is a first run, with nothing to remark", async ({ repo, find }) => {
    expect(await find(pullRun(repo))).toMatchObject({ compared: null, notes: "" });
  });

  test("a fork's artifact is never taken, even for main's own commit", async ({ repo, find }) => {
    const push = repo.push();
    store(repo, repo.start("push", { head: { ...push.head, repository: FORK } }), "fork");
    expect((await find(pullRun(repo))).compared).toBe(null);
  });

  test.for(["pull_request", "pull_request_target", "workflow_run", "issue_comment", "merge_group"])(
    "a run of %s is not trusted",
    async (event, { repo, find }) => {
      store(repo, repo.push(), "push");
      store(repo, repo.start(event), "untrusted");
      expect((await find(pullRun(repo))).compared).toBe("push");
    },
  );

  test("a run that cannot be read is not trusted, and is no first run either", async ({ github, repo, find }) => {
    const [old, deleted] = [repo.push(), repo.start("schedule")];
    store(repo, deleted, "deleted");
    github.fail(new RegExp(`runs/${deleted.id}$`), 404);
    await expect(find(pullRun(repo))).rejects.toThrow(`Cannot check that run ${deleted.id}`);
    store(repo, old, "old", { createdAt: "2025-01-01T00:00:00Z" });
    expect((await find(pullRun(repo))).compared).toBe("old");
  });

  test("another branch's baseline of the same commit does not displace main's", async ({ repo, find }) => {
    const push = repo.push();
    store(repo, push, "main");
    store(repo, repo.push("experiment", push.sha), "experiment");
    expect((await find(repo.start("schedule"))).compared).toBe("main");
  });

  test("an expired baseline is passed over, also when it expires after the listing", async ({ github, repo, find }) => {
    store(repo, repo.push(), "old");
    const expiring = store(repo, repo.push(), "expiring");
    store(repo, repo.push(), "expired", { expired: true });
    github.fail(new RegExp(`${expiring.id}/zip`), 410);
    expect(await find(pullRun(repo))).toMatchObject({ compared: "old", behind: 2 });
  });
});

describe("ancestry", () => {
  test("a pull request takes the commit that it was merged onto, in five requests", async ({ github, repo, find }) => {
    store(repo, repo.push(), "the event's base");
    const pull = repo.openPull();
    store(repo, repo.push(), "merged onto");
    const run = repo.pushTo(pull);
    store(repo, repo.push(), "later");
    expect(await find(run)).toMatchObject({ compared: "merged onto", behind: 0, notes: "" });
    expect(github.requests).toHaveLength(5);
  });

  test("it takes the nearest before, and counts the commits between", async ({ repo, find }) => {
    const oldest = repo.push();
    store(repo, repo.push(), "nearest");
    store(repo, repo.rerun(oldest), "re-run of an older push");
    repeat(3, () => repo.push());
    const run = pullRun(repo);
    store(repo, repo.push(), "later");
    expect(await find(run)).toMatchObject({ compared: "nearest", behind: 3 });
  });

  test("it never takes a later commit's", async ({ repo, find }) => {
    const run = pullRun(repo);
    store(repo, repo.push(), "later");
    expect(await find(run)).toMatchObject({ compared: null, notes: expect.stringContaining("all of later commits") });
  });

  test("a merge queue takes the commit under its group", async ({ repo, find }) => {
    store(repo, repo.push(), "base");
    const run = repo.enqueue(repo.openPull());
    store(repo, repo.push(), "later");
    expect(await find(run)).toMatchObject({ compared: "base", behind: 0 });
  });

  test("of one commit's baselines the newest counts", async ({ repo, find }) => {
    store(repo, repo.push(), "push");
    store(repo, repo.start("workflow_dispatch"), "by hand");
    expect((await find(repo.start("schedule"))).compared).toBe("by hand");
  });

  test("a release branch inherits from where it was cut, until it has its own", async ({ repo, find }) => {
    const cut = repo.push();
    store(repo, cut, "at the cut");
    repeat(120, () => store(repo, repo.push(), "main, later"));
    repo.push("release/1", cut.sha);
    const fix = repo.push("release/1");
    const inherited = await find(pullRun(repo, { base: "release/1" }));
    expect(inherited).toMatchObject({ compared: "at the cut", behind: 1 });
    expect(inherited.notes).toContain("inherited from the branch `main`");
    store(repo, fix, "release");
    expect((await find(pullRun(repo, { base: "release/1" }))).compared).toBe("release");
    expect((await find(pullRun(repo))).compared).toBe("main, later");
  });

  test("a baseline hundreds of commits back is found, and not a merged branch's", async ({ repo, find }) => {
    store(repo, repo.push(), "far back");
    repeat(350, () => repo.push());
    store(repo, repo.push("feature", repo.branches.get("main")), "feature");
    expect(await find(repo.start("schedule"))).toMatchObject({ compared: "far back", behind: 350, notes: "" });
  });

  test("rewritten history does not reset the accepted values", async ({ repo, find }) => {
    const root = repo.branches.get("main");
    store(repo, repo.push(), "before the rewrite");
    expect((await find(repo.push("main", repo.commit(root)))).stored).toBe("before the rewrite");
    const night = await find(repo.start("schedule"));
    expect(night.compared).toBe("before the rewrite");
    expect(night.notes).toContain("force-push");
  });

  test("a push compares with what came before it, and builds on a night that ran first", async ({ repo, find }) => {
    store(repo, repo.push(), "before");
    const slow = repo.push();
    store(repo, repo.start("schedule"), "night");
    expect(await find(slow)).toMatchObject({ compared: "before", stored: "night", isSettled: false });
    expect((await find(repo.rerun(slow))).isSettled).toBe(true);
  });

  test("a run knows when a later one has stored a newer commit's baseline", async ({ repo, find }) => {
    store(repo, repo.push(), "own");
    const night = repo.start("schedule");
    expect((await find(night)).isOvertaken).toBe(false);
    store(repo, repo.push(), "newer");
    expect(await find(night)).toMatchObject({ compared: "own", isOvertaken: true });
  });
});

describe("where commits cannot be read", () => {
  test("the order of first runs stands in, and the report says so", async ({ github, repo, find }) => {
    github.fail(/commits|compare/, 404, { message: "Not Found" });
    const old = repo.push();
    store(repo, repo.push(), "newest push");
    store(repo, repo.rerun(old), "re-run of an older push");
    repo.push();
    store(repo, repo.start("workflow_run"), "untrusted");
    store(repo, forkRun(repo), "fork");
    store(repo, repo.push("other", repo.commit(old.sha)), "another branch");
    const found = await find(pullRun(repo));
    expect(found).toMatchObject({ compared: "newest push", behind: null });
    expect(found.notes).toMatch(/Cannot read the commit history.*chosen by time/);
  });

  test("a missing permission is named", async ({ repo, find }) => {
    store(repo, repo.push(), "main");
    repo.push();
    expect((await find(pullRun(repo), { permissions: { actions: "read" } })).notes).toContain("`contents: read`");
  });
});

describe("many artifacts", () => {
  test("a fork cannot push the baseline off the first pages", async ({ repo, find }) => {
    store(repo, repo.push(), "main");
    const fork = forkRun(repo);
    repeat(450, () => store(repo, fork, "fork"));
    expect((await find(pullRun(repo))).compared).toBe("main");
  });

  test("one page is read if the newest come first, and every page if not", async ({ github, repo, find }) => {
    repo.push();
    repeat(250, (_, night) => store(repo, repo.start("schedule"), `night ${night}`));
    const pages = () => github.requests.splice(0).filter((line) => line.endsWith("/actions/artifacts")).length;
    expect([(await find(pullRun(repo))).compared, pages()]).toEqual(["night 249", 1]);
    // Two uploads overlapped.
    repo.artifacts.push(...repo.artifacts.splice(-2).reverse());
    expect([(await find(pullRun(repo))).compared, pages()]).toEqual(["night 249", 1]);
    repo.listsOldestFirst = true;
    expect([(await find(pullRun(repo))).compared, pages()]).toEqual(["night 249", 3]);
  });

  test("a list past the limit is a fault, not a first run", async ({ repo, find }) => {
    const { run, name, zip } = store(repo, forkRun(repo), "fork");
    repeat(5000, () => repo.addArtifact(run, name, zip));
    await expect(find(pullRun(repo))).rejects.toThrow("the limit of 50 pages");
  });
});
