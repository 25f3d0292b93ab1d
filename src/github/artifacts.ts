// Lists artifacts through the REST API, which alone sees those of other runs.
import { type Api, type Octokit, PAGE_SIZE } from "./api.ts";

export type Artifact = Awaited<ReturnType<Octokit["rest"]["actions"]["getArtifact"]>>["data"];

export function newestFirst(one: Artifact, other: Artifact): number {
  return Date.parse(other.created_at ?? "") - Date.parse(one.created_at ?? "") || other.id - one.id;
}

/** One page of the repository's artifacts of this name, from every branch and every fork. */
export async function artifactsNamed(
  api: Api,
  name: string,
  page: number,
): Promise<{ artifacts: Artifact[]; isLast: boolean }> {
  const { data, headers } = await api.ask({ to: "list the baseline artifacts", needs: "actions: read" }, ({ rest }) =>
    rest.actions.listArtifactsForRepo({ ...api.repo, name, per_page: PAGE_SIZE, page }),
  );
  return {
    artifacts: data.artifacts.filter((artifact) => artifact.name === name),
    isLast: !headers.link?.includes('rel="next"'),
  };
}

/** The newest of each name: a re-run may leave one for each attempt. */
export async function artifactsOfRun(api: Api, runId: number): Promise<Artifact[]> {
  const all = await api.ask({ to: "list the run's artifacts", needs: "actions: read" }, ({ paginate, rest }) =>
    paginate(rest.actions.listWorkflowRunArtifacts, { ...api.repo, run_id: runId, per_page: PAGE_SIZE }),
  );
  const oldestFirst = all.filter(({ expired }) => !expired).sort((one, other) => newestFirst(other, one));
  return [...new Map(oldestFirst.map((artifact) => [artifact.name, artifact])).values()];
}
