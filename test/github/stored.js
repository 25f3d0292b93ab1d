import { strToU8, zipSync } from "fflate";
import { BASELINE } from "../support/github/runner.js";

export function zipOf(file, content) {
  return Buffer.from(zipSync({ [file]: strToU8(typeof content === "string" ? content : JSON.stringify(content)) }));
}

/** Has a run store an empty baseline that is known by its `label`. */
export function store(repo, run, label, fields) {
  const outline = { rules: {}, fixtures: [], servers: [], canaries: [] };
  const state = { stamp: { time: label, commit: run.sha }, outline, calls: [], servers: [] };
  const baseline = { format: 1, accepted: state, latest: state, history: [] };
  return repo.addArtifact(run, BASELINE, zipOf("baseline.json", baseline), fields);
}
