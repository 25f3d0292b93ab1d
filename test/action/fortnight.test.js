import { expect } from "vitest";
import { baselinesIn, filesIn, test } from "../support/github/runner.js";
import { suiteOf } from "../support/github/tiny-suite.js";

test("a fortnight of nights, pull requests and merges", async ({ repo, act }) => {
  const files = { "canaries/suite.yml": suiteOf("own", "vendor") };
  const play = (run, vendor, inputs) => act(run, { files, inputs, state: { vendor } });
  const night = (vendor) => play(repo.start("schedule"), vendor);
  const stored = () => JSON.parse(filesIn(baselinesIn(repo).at(-1))["baseline.json"]);
  const vendorRecords = (state) => state.calls.find(({ server }) => server === "vendor").measure.records;
  const grown = { records: 200 };

  // Nights 1 and 2 are quiet.
  expect([(await night({})).status, (await night({})).status]).toEqual([0, 0]);
  expect(repo.issues).toEqual([]);

  // Night 3: the vendor's result doubles.
  expect((await night(grown)).status).toBe(1);
  expect(repo.issues).toMatchObject([{ state: "open", body: expect.stringContaining("`list_vendor` grew") }]);

  // Night 4 still fails, and says nothing more.
  expect((await night(grown)).status).toBe(1);
  expect([repo.issues.length, repo.comments.length]).toEqual([1, 0]);

  // An unrelated pull request passes and names the drift. Its merge does not accept it.
  const pull = repo.openPull();
  const unrelated = await play(repo.pushTo(pull), grown);
  expect(unrelated).toMatchObject({ status: 0, summary: expect.stringContaining("`list_vendor` grew") });
  expect((await play(repo.merge(pull), grown)).status).toBe(0);
  expect((await night(grown)).status).toBe(1);
  expect(repo.comments).toEqual([]);

  // Night 6 is an outage, and replaces no value.
  const outage = await night({ down: "maintenance" });
  expect(outage).toMatchObject({ status: 3, outputs: { verdict: "unreachable" } });
  expect([vendorRecords(stored().accepted), vendorRecords(stored().latest)]).toEqual([100, 200]);
  expect(repo.comments).toMatchObject([{ body: expect.stringContaining("maintenance") }]);

  // Night 7 finds the drift again, and acceptance closes the issue.
  expect((await night(grown)).status).toBe(1);
  expect((await play(repo.start("workflow_dispatch"), grown, { accept: true })).status).toBe(0);
  expect(repo.issues).toMatchObject([{ state: "closed" }]);
  expect(repo.comments.at(-1).body).toContain("accepted");

  // Night 8 is quiet. From night 9 it grows by 3% a night, which passes 10% on night 12.
  const creep = [];
  for (const nights of [0, 1, 2, 3, 4, 5]) creep.push(await night({ records: Math.round(200 * 1.03 ** nights) }));
  expect(creep.map(({ status }) => status)).toEqual([0, 0, 0, 0, 1, 1]);
  expect(creep.at(-1).summary).toMatch(/[▁-█]{5}/);
  expect(repo.issues.map(({ state }) => state)).toEqual(["closed", "open"]);

  // Night 14: the vendor goes back.
  expect((await night(grown)).status).toBe(0);
  expect(repo.issues[1].state).toBe("closed");
  expect([baselinesIn(repo).length, stored().history.length]).toEqual([16, 16]);
});
