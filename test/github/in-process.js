import { vi } from "vitest";
import { runnerEnvironment } from "../support/github/runner.js";

/** The Action's view of one run on the stand-in, without starting a process. */
export async function enter({ github, scratch }, started, grant) {
  // The toolkit reads the API's address, and chooses a proxy for it, as it loads.
  vi.stubEnv("GITHUB_API_URL", github.url);
  const { connect } = await import("../../src/github/api.ts");
  const { readWorkflowRun } = await import("../../src/github/workflow-run.ts");
  const run = readWorkflowRun(runnerEnvironment(github, started, scratch));
  const logged = [];
  return { run, logged, api: connect(run, github.tokenFor(started, grant), (line) => logged.push(line)) };
}
