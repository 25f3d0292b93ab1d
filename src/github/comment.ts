// One comment for each key on a pull request, kept up to date.
import type { Finding } from "../judge/finding.ts";
import { renderMarkdown } from "../report/markdown.ts";
import type { Report } from "../report/schema.ts";
import { type Api, PAGE_SIZE } from "./api.ts";
import { marker } from "./names.ts";
import { ownPost, POST_CHARS } from "./own-post.ts";

export const COMMENT_WHEN = ["changes", "always", "never"] as const;
export type CommentWhen = (typeof COMMENT_WHEN)[number];

export interface Comment {
  pull: number;
  key: string;
  when: CommentWhen;
  report: Report;
  runUrl: string;
}

/** The pull request's own doing, and worth its reviewers' time. */
function isNews({ fails, new: isNew, excused, severity, needsBaseline }: Finding): boolean {
  return fails || (isNew && (excused === null || excused === "accepted") && (severity !== "notice" || needsBaseline));
}

export async function keepComment(api: Api, { pull, key, when, report, runUrl }: Comment): Promise<void> {
  if (when === "never") return;
  const mayCreate = when === "always" || report.baselineFault !== undefined || report.findings.some(isNews);
  const body = `${marker(key)}\n${renderMarkdown(report, { maxChars: POST_CHARS, runUrl })}`;
  await api.ask({ to: "comment on the pull request", needs: "pull-requests: write" }, async (octokit) => {
    const { issues } = octokit.rest;
    const thread = { ...api.repo, issue_number: pull };
    const comments = await octokit.paginate(issues.listComments, { ...thread, per_page: PAGE_SIZE });
    const own = await ownPost(octokit, comments, key);
    if (own) await issues.updateComment({ ...api.repo, comment_id: own.id, body });
    else if (mayCreate) await issues.createComment({ ...thread, body });
  });
}
