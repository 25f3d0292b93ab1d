import { expect, test } from "vitest";
import { entriesOf } from "../../src/report/entries.ts";
import { finding, overflow } from "./sample.js";

test("one cause on several hosts is one entry, and hosts that do the same share a sentence", () => {
  const entries = entriesOf([overflow("a", "saves it"), overflow("b", "cuts it"), overflow("c", "saves it")]);
  expect(entries.map(({ text }) => text)).toEqual([
    "`list_projects` does not reach the model whole. Each of `a` and `c` saves it. `b` cuts it. Return less.",
  ]);
});

test("hosts are named even when the finding has no effect", () => {
  expect(entriesOf([overflow("a", ""), overflow("b", "")])[0].effects).toEqual(["On `a` and `b`."]);
});

test("an entry keeps each host's own detail, and fails if one host does", () => {
  const [entry] = entriesOf([
    overflow("a", "cuts it", { detail: "First.", fails: false }),
    overflow("b", "cuts it", { detail: "Second." }),
  ]);
  expect(entry).toMatchObject({ detail: "First. Second.", remedy: "Return less.", fails: true });
});

test.each([
  { kind: "ceiling" },
  { server: "other" },
  { canary: "other" },
  { step: 1 },
  { tool: "other" },
  { check: "other" },
  { title: "other" },
  { severity: "warning" },
  { excused: "base" },
])("findings that differ in %o stay apart", (difference) => {
  expect(entriesOf([overflow("a", "cuts it"), overflow("b", "cuts it", difference)])).toHaveLength(2);
});

test("the worst come first", () => {
  const ordered = [
    finding({ title: "new error" }),
    finding({ title: "old error", new: false }),
    finding({ title: "warning", severity: "warning", fails: false }),
    finding({ title: "notice", severity: "notice", fails: false }),
    finding({ title: "excused error", excused: "base", fails: false }),
  ];
  expect(entriesOf(ordered.toReversed()).map(({ title }) => title)).toEqual(ordered.map(({ title }) => title));
});
