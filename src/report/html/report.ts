import { markup } from "../markup.ts";
import type { Report } from "../schema.ts";
import { renderText } from "../text.ts";

export function renderHtml(report: Report): string {
  const lines = renderText(report).split("\n");
  return markup`<!doctype html>
<meta charset="utf-8">
<title>mcp-canary</title>
<pre>${lines.map((line) => markup`${line}\n`)}</pre>
`.source;
}
