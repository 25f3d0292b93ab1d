// Situations in which the Action does nothing, each with the way out.
import type { WorkflowRun } from "../github/workflow-run.ts";
import type { Inputs } from "./inputs.ts";

const SAFE_WAY = "Run it on `pull_request`, and post a fork's report with `mode: comment` on `workflow_run`.";
const NO_ARTIFACTS = "GitHub Enterprise Server has no artifact service that this Action can use";

export function refusal({ mode, shard, baseline }: Inputs, run: WorkflowRun): string | null {
  if (mode !== "comment" && (run.event === "pull_request_target" || run.trigger?.isFork)) {
    const event = run.trigger ? "a fork's `workflow_run`" : "`pull_request_target`";
    const danger = "a suite starts commands, and this event would hand a fork your secrets and a write token";
    return `\`mode: ${mode}\` refuses ${event}: ${danger}. ${SAFE_WAY}`;
  }
  if (run.hasArtifacts) return null;
  if (mode !== "run" || shard) {
    return `${NO_ARTIFACTS}, and ${shard ? "`shard`" : `\`mode: ${mode}\``} needs one. Run the whole suite in one job, with the input \`baseline\`.`;
  }
  if (baseline) return null;
  return `${NO_ARTIFACTS}. Commit the file that "mcp-canary run --update" writes, and name it in the input \`baseline\`.`;
}
