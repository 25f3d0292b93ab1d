import { describe, expect, test } from "vitest";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { elementsOf, markdown } from "./parsers.js";
import { canary, finding, fullReport, report, view } from "./sample.js";

const unfolded = (text) => text.replace(/<details>.*?<\/details>/gs, "");

test("a report with something in every section", async () => {
  const text = renderMarkdown(fullReport(), { trends: true, runUrl: "https://github.example/runs/1" });
  await expect(text).toMatchFileSnapshot("expected/full.md.snap");
});

describe("the next step", () => {
  const nextStep = (fields) => renderMarkdown(report(fields)).match(/\*\*Next:\*\* (.*)/)?.[1];
  const broken = finding({ kind: "outcome", needsBaseline: false });

  test.each([
    ["pull_request", "add the label `canary-accept`"],
    ["schedule", "the `accept` input (outside GitHub, `mcp-canary run --update`)"],
    ["local", "`--update`"],
  ])("on a %s run, offers acceptance only where it would help", (kind, how) => {
    expect(nextStep({ run: { kind } })).toContain(how);
    expect(nextStep({ run: { kind }, findings: [finding(), broken] })).toContain(`${how}; that still leaves 1 to fix`);
    expect(nextStep({ run: { kind }, findings: [finding({ fails: false }), broken] })).toBe("Fix the finding.");
  });

  test("tells an outage and a skip from a regression, and is absent on a pass", () => {
    expect(nextStep({ verdict: "unreachable" })).toContain("could not be reached");
    expect(nextStep({ verdict: "incomplete", findings: [] })).toContain("skipped");
    expect(nextStep({ verdict: "pass", findings: [] })).toBeUndefined();
  });
});

test.each([
  [null, "This is a first run"],
  [{ time: "2026-03-04T11:15:00Z" }, "the accepted baseline (45 minutes old)."],
  [{ time: "2026-03-04T07:00:00Z", commit: "abcdef012", behind: 1 }, "`abcdef0` (5 hours old, 1 commit behind)."],
  [{ time: "not a time", behind: 0 }, "the accepted baseline."],
])("names the baseline %o", (fields, expected) => {
  const baseline = fields && { commit: null, values: "accepted", behind: null, ...fields };
  expect(renderMarkdown(report({ baseline }))).toContain(expected);
});

test("folds old and excused findings, but never one that fails", () => {
  const excused = ["known", "base", "external", "accepted"].map((why) =>
    finding({ title: `quiet ${why}`, excused: why, fails: false }),
  );
  const old = finding({ title: "quiet old", severity: "warning", new: false, fails: false });
  const text = renderMarkdown(report({ findings: [...excused, old, finding({ title: "loud", new: false })] }));
  expect(text.match(/quiet/g)).toHaveLength(5);
  expect(unfolded(text)).not.toContain("quiet");
  expect(unfolded(text)).toContain("### Still failing\n\n- ❌ **loud.**");
});

test("a paged call shows each host's worst action and worst marker, whichever pages had them", () => {
  const pages = [
    { codex: view({ marker: "lost" }) },
    { codex: view({ action: "spilled", marker: "inline" }) },
    { codex: view() },
  ];
  expect(renderMarkdown(report({ canaries: [canary({ pages })] }))).toContain(
    "`list_projects` (3 pages) | 11,450 | +41% | **to a file, marker lost** |",
  );
});

test.each([
  [{ before: null }, "new"],
  [{ before: 22_900 }, "−50%"],
  [{ before: 11_350 }, "+0.9%"],
  [{ before: 0 }, "+11,450 tokens"],
  [{ before: 11_450, newEntry: true }, "same, edited"],
])("a call with %o shows as %s", (step, change) => {
  const text = renderMarkdown(report({ findings: [], canaries: [canary({ step })] }));
  expect(unfolded(text)).toContain(`| 11,450 | ${change} |`);
});

describe("with 5,000 findings and 1,000 calls", () => {
  const warning = { severity: "warning", fails: false, detail: "漢字".repeat(40) };
  const findings = Array.from({ length: 5000 }, (_, n) => finding({ title: `Fault ${n}`, ...(n < 4990 && warning) }));
  const canaries = Array.from({ length: 1000 }, (_, n) => canary({ name: `canary-${n}` }));
  const large = report({ findings, canaries: [...canaries, canary({ name: "idle", outcome: "skipped", pages: [] })] });

  test.each([
    [{ maxChars: 65_536 }, (text) => text.length],
    [{ maxBytes: 65_536 }, (text) => Buffer.byteLength(text)],
  ])("fills %o, worst first, and counts what it leaves out", (budget, sizeOf) => {
    const text = renderMarkdown(large, budget);
    expect(sizeOf(text)).toBeLessThanOrEqual(65_536);
    expect(sizeOf(text)).toBeGreaterThan(65_000);
    expect(text.match(/- ❌/g)).toHaveLength(10);
    expect(text).toContain("Canary `idle` was skipped");
    const missing = text.match(/Left out to fit:\*\* ([\d,]+) findings and (\d+) calls/).slice(1);
    const shown = [/\*\*Fault/g, /\| `canary-/g].map((pattern) => text.match(pattern).length);
    expect(missing.map((count, index) => Number(count.replace(",", "")) + shown[index])).toEqual([5000, 1000]);
  });
});

test("no budget cuts inside markup", () => {
  const whole = renderMarkdown(fullReport());
  expect(renderMarkdown(fullReport(), { maxChars: whole.length })).toBe(whole);
  for (let maxChars = 0; maxChars < whole.length; maxChars += 37) {
    const text = renderMarkdown(fullReport(), { maxChars });
    expect(text.length).toBeLessThanOrEqual(maxChars);
    const html = markdown.render(text).replaceAll("<br>", "");
    expect(elementsOf(`<body>${html}</body>`).filter((element) => /\*\*|[`|]/.test(element.text))).toEqual([]);
  }
});

test("one enormous finding does not push out the next", () => {
  const enormous = "a ".repeat(500_000);
  const findings = [finding({ title: enormous, detail: enormous, effect: enormous }), finding({ title: "Next" })];
  expect(renderMarkdown(report({ findings }), { maxChars: 8000 })).toContain("**Next.**");
});
