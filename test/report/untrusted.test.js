// A fork can forge a whole report, so every string in one is tried with text that means something somewhere.
import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMATS, render } from "../../src/report/formats.ts";
import { escapeMarkdown, markdownLink, tableRow } from "../../src/report/markdown-escape.ts";
import { elementsOf, tokensOf } from "./parsers.js";
import { fullReport } from "./sample.js";

const FRAGMENTS = [
  ..."`*_~|\\[]()<>&#@$:!-+=.\"'/ \n\r\t\0\u0085\u009b\u00a0\u2028\u202e\ud800\uffffa1é漢",
  ...["``", "```", "**", "~~", "    ", "1. ", "2) ", "- ", "# ", "---", "> ", "[!NOTE]", "[^1]", "[a]: b", "| --- |"],
  ...["[a](b)", "![a](b)", "<b>", "</details>", "<!--", "]]>", "&amp;", "&#64;", "<script>", '" onload="'],
  ...["https://a.example", "www.a.example", "example.com", "//a.example", "a@b.example", "mailto:", "a.рф"],
  ...["@octocat", "#12", "a/b#12", "GH-12", "deadbeef1", ":smile:", ":+1:", "$x$", "$$"],
  ...["::", "::error::", "##", "##[", "##[error]", "\u001b[31m", "\u001b]8;;"],
];
const hostile = fc.array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(""));
const ENUMS = ["verdict", "kind", "failOn", "values", "outcome", "action", "channel", "marker", "evidence", "unit"];
const FIXED = new Set([...ENUMS, "severity", "excused"]);

/** The full report, with every free string and every host's name replaced. */
const forged = fc.infiniteStream(hostile).map((texts) => {
  const next = () => texts.next().value;
  return JSON.parse(JSON.stringify(fullReport()), (key, value) => {
    if (key === "hosts") return Object.fromEntries(Object.values(value).map((view) => [next(), view]));
    return typeof value === "string" && !FIXED.has(key) ? next() : value;
  });
});

const ACTIVE_ON_GITHUB = /@|\$|#\d|gh-\d|:[\w+-]+:|:\/\/|www\.|\b[0-9a-f]{7,40}\b/i;
const OWN_HTML = /^(<\/?sub>|<\/details>\n|<details><summary>[\w ,:()]+<\/summary>\n)$/;

function expectInert(tokens) {
  const prose = tokens.map(({ type, content }) => (type === "text" ? content : " ")).join("");
  expect(prose).not.toMatch(ACTIVE_ON_GITHUB);
}

function expectSafeForLogs(output) {
  expect(output).not.toMatch(/^\s*::|##\[/m);
  expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\u2028\u202e]/u);
}

test("escaped text is one paragraph of text and code, with every letter kept", () => {
  const property = fc.property(hostile, (text) => {
    const escaped = escapeMarkdown(text);
    const tokens = tokensOf(escaped);
    expect(tokens.filter(({ type }) => !/^(paragraph_|text$|code_inline$)/.test(type))).toEqual([]);
    expectInert(tokens);
    expectSafeForLogs(escaped);
    const visible = (shown) => shown.replace(/\\u[0-9a-f]{4}|[\s`'\p{Cc}\p{Cs}\u202e\uffff]/gu, "");
    expect(visible(tokens.map(({ content }) => content).join(""))).toBe(visible(text));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("escaped text stays in its cell", () => {
  const property = fc.property(hostile, (text) => {
    const tokens = tokensOf(`| a | b |\n| - | - |\n${tableRow([escapeMarkdown(text), "last"])}`);
    expect(tokens.findLast(({ type }) => type === "text").content).toBe("last");
    expectInert(tokens);
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});

test("ordinary text is left as it is", () => {
  const text = "`a|b` in list_projects grew 41% (8,120 → 11,450 tokens), e.g. by 3.5 > 2 & more: fix it!";
  expect(escapeMarkdown(text)).toBe(text);
  expect(escapeMarkdown("Ask @octocat (see https://a.example/x).")).toBe("Ask `@octocat` (see `https://a.example/x`).");
});

test("a link's address cannot end the link", () => {
  const tokens = tokensOf(markdownLink("run", "https://a.example/a) [b](c"));
  expect(tokens.filter(({ type }) => type === "link_open")).toHaveLength(1);
  expect(tokens.filter(({ type }) => type === "text").map(({ content }) => content)).toEqual(["run"]);
});

test("a forged report adds no markup of its own to the Markdown", async () => {
  const genuine = tokensOf(await render(fullReport(), "markdown"));
  const own = new Set(genuine.map(({ type, tag }) => type + tag));
  const count = (tokens, wanted) => tokens.filter(({ type }) => type === wanted).length;
  const bodyRows = (tokens) => count(tokens, "tr_open") - count(tokens, "thead_open");
  const property = fc.asyncProperty(forged, async (report) => {
    const tokens = tokensOf(await render(report, "markdown"));
    expect(tokens.filter(({ type, tag }) => !own.has(type + tag))).toEqual([]);
    expect(tokens.filter(({ type, content }) => type.startsWith("html") && !OWN_HTML.test(content))).toEqual([]);
    expect(bodyRows(tokens)).toBe(bodyRows(genuine));
    const afterTitles = tokens.flatMap(({ content }, index) => (content === "<sub>" ? tokens[index - 2].type : []));
    expect(new Set(afterTitles)).toEqual(new Set(["strong_close"]));
    expectInert(tokens);
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});

test.each(FORMATS)("a forged report as %s holds no workflow command or terminal escape", async (format) => {
  const property = fc.asyncProperty(forged, fc.integer({ min: 10, max: 200 }), async (report, width) => {
    expectSafeForLogs(await render(report, format, { width }));
  });
  await fc.assert(property, { seed: 4, numRuns: 40 });
});

test("colour adds nothing but colour", async () => {
  const property = fc.asyncProperty(forged, async (report) => {
    const [coloured, plain] = await Promise.all([true, false].map((color) => render(report, "text", { color })));
    const trimmed = (text) => text.replace(/[^\S\n]+$/gm, "");
    expect(coloured).not.toBe(plain);
    expect(trimmed(stripVTControlCharacters(coloured))).toBe(trimmed(plain));
  });
  await fc.assert(property, { seed: 5, numRuns: 20 });
});

test("JSON keeps every string exactly", async () => {
  const property = fc.asyncProperty(forged, async (report) => {
    expect(JSON.parse(await render(report, "json"))).toEqual(report);
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
});

test.each(["junit", "html"])("a forged report as %s is well formed, with only our own markup", async (format) => {
  const namesIn = (xml) => elementsOf(xml).flatMap(({ name, attributes }) => [name, ...Object.keys(attributes)]);
  const own = new Set(namesIn(await render(fullReport(), format)));
  const property = fc.asyncProperty(forged, async (report) => {
    expect(namesIn(await render(report, format)).filter((name) => !own.has(name))).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
