import { expect, test } from "vitest";
import { checkIn } from "../../src/run/checks.ts";
import { detectMarkers } from "../../src/run/detect-markers.ts";
import { json, text } from "../support/tool-server.js";

const rows = [{ id: 1 }, { id: 2 }];
const prose = "A line of an ordinary page.\n".repeat(100);

test.each([
  [json({ rows, count: 100, truncated: true }), ["$.truncated"]],
  [json({ results: rows, next_cursor: "c101", has_more: true }), ["$.next_cursor", "$.has_more"]],
  [
    json({ data: { pageInfo: { hasNextPage: true, endCursor: "x" }, remainingCount: 80 } }),
    ["$.data.pageInfo.hasNextPage", "$.data.pageInfo.endCursor", "$.data.remainingCount"],
  ],
  [json({ isLast: false, nextPageToken: "t" }), ["$.isLast", "$.nextPageToken"]],
  [json({ has_more: true, next_offset: 20 }), ["$.has_more", "$.next_offset"]],
  [json({ next_cursor: 1340 }), ["$.next_cursor"]],
  [json({ total: 54, page: 1, page_size: 20, total_pages: 3 }), ["$.total_pages"]],
  [json({ data: { rows, rows_truncated: 2000 } }), ["$.data.rows_truncated"]],
  [json({ rows, notice: "Results were truncated. Ask again with from=3." }), ["a truncation notice"]],
  [text("Done", { structuredContent: { hasMore: true } }), ["$.hasMore"]],
  [text(`Found 999 matches for "x" (showing first 5):\n${prose}`), ['a "showing first" notice']],
  [text(`${prose}Showing 1-20 of 54 issues`), ['a "showing first" notice']],
  [text(`${prose}<error>Content truncated. Call again with a start_index of 5000.</error>`), ["a truncation notice"]],
  [text(`${prose}Truncation:\n  Reason: size`), ["a truncation notice"]],
  [text(`${prose}... and 12 more`), ['a "more results" notice']],
  [text("### Snapshot\n- [Snapshot](.out/page-1.yml)"), ["a pointer to a file"]],
  [text(`${prose}  ...\n${prose}`), ["an ellipsis line"]],
])("finds the marker in form %#, with a check that a suite can declare", (result, ids) => {
  const markers = detectMarkers(result);
  expect(markers.map(({ id }) => id)).toEqual(ids);
  for (const { check, places } of markers)
    expect(checkIn(result, places[0].channel, check, {})).not.toHaveProperty("why");
});

test.each([
  json({ rows, truncated: false }),
  json({ rows, has_more: false, next_cursor: null }),
  json({ pageInfo: { hasNextPage: false, endCursor: "x" } }),
  json({ isLast: true, rows_truncated: 0, total: 900 }),
  json({ page: 3, total_pages: 3 }),
  json({ rows: [{ truncated: true }, { has_more: true }] }),
  json({ rows, rateLimit: { remaining: 4999 } }),
  text("Showing 20 of 20 issues. No more results available."),
  text("truncated: false"),
  text(`${prose}The output was truncated, said the old report.\n${prose}`),
])("finds none in lookalike %#", (result) => {
  expect(detectMarkers(result)).toEqual([]);
});
