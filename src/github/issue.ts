// One issue for each key, open while scheduled runs find something.
import { digest } from "../digest.ts";
import { type Finding, faultId } from "../judge/finding.ts";
import { renderMarkdown } from "../report/markdown.ts";
import { markdownLink } from "../report/markdown-escape.ts";
import type { Report } from "../report/schema.ts";
import { type Api, type Octokit, PAGE_SIZE } from "./api.ts";
import { DEFAULT_KEY, marker } from "./names.ts";
import { ownPost, POST_CHARS } from "./own-post.ts";

export interface Issue {
  key: string;
  report: Report;
  runUrl: string;
}

function isAlarm({ excused, severity, kind }: Finding): boolean {
  return excused === null && (severity === "error" || kind === "shrink");
}

/** The same while the same faults last, whatever their numbers. */
function fingerprint(alarms: Finding[]): string {
  const ids = alarms.map((alarm) => JSON.stringify([alarm.server, alarm.canary, alarm.step, faultId(alarm)]));
  return `<!-- findings:${digest([...new Set(ids)].sort())} -->`;
}

async function openIssue(
  octokit: Octokit,
  { repo }: Api,
  key: string,
): Promise<{ number: number; body?: string | null } | undefined> {
  const query = { ...repo, state: "open", sort: "updated", per_page: PAGE_SIZE } as const;
  for await (const { data } of octokit.paginate.iterator(octokit.rest.issues.listForRepo, query)) {
    const issues = data.filter((issue) => !issue.pull_request);
    const own = await ownPost(octokit, issues, key);
    if (own) return own;
  }
  return undefined;
}

export async function keepIssue(api: Api, { key, report, runUrl }: Issue): Promise<void> {
  const alarms = report.findings.filter(isAlarm);
  // What was not measured has not been seen to recover.
  const isWhole = report.canaries.every(({ outcome }) => outcome === "pass" || outcome === "fail");
  if (alarms.length === 0 && !isWhole) return;
  const markdown = renderMarkdown(report, { maxChars: POST_CHARS, runUrl, trends: true });
  const findings = fingerprint(alarms);
  const body = `${marker(key)}\n${findings}\n${markdown}`;

  await api.ask({ to: "keep the issue for scheduled runs", needs: "issues: write" }, async (octokit) => {
    const { issues } = octokit.rest;
    const open = await openIssue(octokit, api, key);
    if (!open) {
      const title = `mcp-canary${key === DEFAULT_KEY ? "" : ` (${key})`}: the scheduled canaries need attention`;
      if (alarms.length > 0) await issues.create({ ...api.repo, title, body });
      return;
    }
    const issue = { ...api.repo, issue_number: open.number };
    if (alarms.length === 0) {
      const why = report.run.accept ? "The new values were accepted" : "The canaries have recovered";
      await issues.createComment({ ...issue, body: `${why} in ${markdownLink("this run", runUrl)}.` });
      await issues.update({ ...issue, state: "closed", state_reason: "completed" });
      return;
    }
    // An edit notifies no one, and a comment does.
    if (!open.body?.includes(findings)) {
      await issues.createComment({ ...issue, body: `The findings have changed.\n\n${markdown}` });
    }
    await issues.update({ ...issue, body });
  });
}
