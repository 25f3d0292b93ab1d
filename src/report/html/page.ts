// The frame of every page, and the parts that pages share. A page loads nothing and runs nothing.
import { createHash } from "node:crypto";
import { type Content, Markup, markup } from "../markup.ts";
import type { Table } from "../tables.ts";
import { STYLE } from "./style.ts";

/** Text in which `backticks` stand around names. */
export function prose(text: string): Content {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? markup`<code>${part}</code>` : part));
}

export function table({ columns, rows }: Table): Markup {
  const align = (index: number): Content => columns[index]?.numeric && markup` class="numeric"`;
  const titles = columns.map(({ title }, index) => markup`<th${align(index)}>${title}</th>`);
  const row = (cells: string[]): Markup =>
    markup`<tr>${cells.map((cell, index) => markup`<td${align(index)}>${prose(cell)}</td>`)}</tr>\n`;
  return markup`<div class="card scroll"><table><tr>${titles}</tr>\n${rows.map(row)}</table></div>`;
}

export function bullets(texts: string[]): Markup {
  return markup`<ul>${texts.map((text) => markup`<li>${prose(text)}</li>`)}</ul>`;
}

export function section(heading: string, content: Content, folded = false): Markup {
  if (folded) return markup`<details><summary>${heading}</summary>\n${content}</details>\n`;
  return markup`<section><h2>${heading}</h2>\n${content}</section>\n`;
}

/** `tone` is a class that colours the headline. */
export function htmlPage(headline: string, tone: string, lead: Content, body: Content): string {
  const styleHash = createHash("sha256").update(STYLE).digest("base64");
  const policy = `default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'`;
  return markup`<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta http-equiv="Content-Security-Policy" content="${policy}"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>${headline} · mcp-canary</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main>
<header><p class="brand">mcp-canary</p><h1 class="${tone}">${headline}</h1>
${lead}</header>
${body}</main></body>
</html>
`.source;
}
