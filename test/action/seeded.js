import { BASELINE, test as base, baselinesIn, filesIn } from "../support/github/runner.js";

let made;

/** `seed` is a push's baseline of the default suite. The Action makes it once for each file of tests. */
export const test = base.extend("seed", async ({ repo, act }) => {
  const run = repo.push();
  made ??= act(run).then(() => baselinesIn(repo)[0].zip);
  const zip = await made;
  return baselinesIn(repo)[0] ?? repo.addArtifact(run, BASELINE, zip);
});

export const GROWN = { own: { records: 200 } };

export function acceptedRecords(artifact) {
  return JSON.parse(filesIn(artifact)["baseline.json"]).accepted.calls[0].measure.records;
}
