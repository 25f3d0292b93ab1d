// From a snapshot to all that a run leaves on GitHub: the report, the baseline, the comment and the issue.
import { UsageError } from "../errors.ts";
import { keepFault } from "../github/api.ts";
import { keepIssue } from "../github/issue.ts";
import { pullState } from "../github/pull-requests.ts";
import { baselineAfter } from "../pipeline.ts";
import type { Snapshot } from "../snapshot/schema.ts";
import { baselineSource } from "./baseline-source.ts";
import { type Job, type Outcome, tell } from "./job.ts";
import { type Case, judge } from "./judgement.ts";
import { withoutTokens } from "./log.ts";
import { postVerdict } from "./pull-comment.ts";
import { uploadReport } from "./report-files.ts";

/** Returns whether the baseline now holds this run. */
async function storeBaseline(theCase: Case, mayReplace: boolean, outcome: Outcome): Promise<boolean> {
  try {
    // Another run may have stored one since the first look.
    const { found, report } = await judge(theCase);
    if (!found) throw new UsageError(String(report.baselineFault));
    if (found.isSettled && !theCase.policy.accept) {
      outcome.report.notes.push("A later run holds this commit's accepted values, so this re-run stores nothing.");
      return false;
    }
    await theCase.source.store(baselineAfter(found.stored, theCase.snapshot, report), mayReplace);
    if (found.isOvertaken && theCase.policy.accept) {
      const advice = "so later runs will not see this acceptance. Start a new run with `accept`";
      tell(outcome, "warnings", `The branch has a baseline of a newer commit, ${advice}.`);
    }
    return !found.isOvertaken;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    tell(outcome, "errors", `The baseline was not stored. ${error.message}`);
    return false;
  }
}

async function issue({ api, inputs, run }: Job, outcome: Outcome): Promise<void> {
  const fault = await keepIssue(api, { key: inputs.key, report: outcome.report, runUrl: run.url }).catch(keepFault);
  if (fault) tell(outcome, "warnings", fault.message);
}

function whyNothingIsStored({ run }: Job): string[] {
  if (run.storesBaseline || run.kind === "pull_request" || run.kind === "merge_group") return [];
  return [`A run on ${run.branch === null ? "no branch" : `\`${run.event}\``} stores no baseline.`];
}

export async function conclude(job: Job, snapshot: Snapshot): Promise<Outcome> {
  const { api, inputs, run } = job;
  const pull = run.pull && (await pullState(api, run.pull));
  const theCase: Case = {
    snapshot,
    policy: { kind: run.kind, accept: inputs.accept || pull?.isAccepted === true, failOn: inputs.failOn },
    stamp: { time: new Date().toISOString(), commit: run.pull?.head ?? run.commit },
    source: baselineSource(job),
  };
  const { report: judged, found } = await judge(theCase);
  const notes = [...judged.notes, ...(pull?.notes ?? []), ...whyNothingIsStored(job)];
  const report = withoutTokens({ ...judged, notes });
  const outcome: Outcome = { report, errors: report.baselineFault ? [report.baselineFault] : [], warnings: [] };

  const uploadFault = run.hasArtifacts ? await uploadReport(job, report).catch(keepFault) : undefined;
  // The merge cannot do without a shard's report.
  if (uploadFault) tell(outcome, inputs.shard ? "errors" : "warnings", uploadFault.message);
  if (inputs.shard) return outcome;

  // An earlier attempt's baseline is deleted only once an upload has been seen to work.
  const isStored = run.storesBaseline && found !== null && (await storeBaseline(theCase, !uploadFault, outcome));
  if (pull?.hasMovedOn) report.notes.push("The pull request has a newer commit, whose run has the comment.");
  else if (run.pull) await postVerdict(job, run.pull, outcome);

  const isNightly = run.storesBaseline && run.kind === "schedule" && run.branch === run.defaultBranch;
  // An acceptance that was not stored must not close the issue, nor an old commit's run reopen it.
  const isCurrent = inputs.accept ? isStored : found !== null && !found.isOvertaken;
  if (inputs.issue && isNightly) {
    if (isCurrent) await issue(job, outcome);
    else report.notes.push("This run does not speak for the branch's baseline, so it leaves the issue as it is.");
  }
  return outcome;
}
