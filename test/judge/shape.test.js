import { expect, test } from "vitest";
import { drift, json, kinds, projects, said, text } from "../support/tool-server.js";

const top = { rules: { growth: "off", shrink: "off" } };
const between = (before, after) =>
  drift(
    () => json(before),
    () => json(after),
    {},
    top,
  );
const owner = { id: 1, login: "ada", teams: [{ id: 2, slug: "core" }] };

test.each([
  [
    "a removed subtree, once",
    { items: projects(3, () => ({ owner })) },
    { items: projects(3) },
    "error",
    "Removed: `$.items[*].owner`.",
  ],
  ["a retyped field", { id: 1 }, { id: "1" }, "error", "`$.id` was number and is now string"],
  ["an added field", { id: 1 }, { id: 1, owner }, "notice", "Added: `$.owner`."],
  ["a moved subtree, once", { owner }, { data: { author: owner } }, "error", "`$.owner` is now at `$.data.author`."],
  ["a list that gained an envelope", projects(3), { items: projects(3) }, "error", "`$` is now at `$.items`."],
  [
    "fields that moved together",
    { a: 1, b: 2 },
    { data: { a: 1, b: 2 } },
    "error",
    "`a` and `b` moved from `$` to `$.data`.",
  ],
  [
    "a field under keys that are data",
    { "ada@example.com": { role: 1, age: 2 } },
    { "bob@example.com": { role: 1 } },
    "error",
    "Removed: `$.*.age`.",
  ],
])("reports %s", async (_, before, after, severity, message) => {
  const report = await between(before, after);
  expect(kinds(report)).toEqual([`shape ${severity}`]);
  expect(said(report, "shape")).toContain(message);
});

test.each([
  [
    "a field that only some records had",
    { items: projects(3, (id) => (id === 1 ? { due: 1 } : {})) },
    { items: projects(3) },
  ],
  ["an empty list", { items: projects(3) }, { items: [] }],
  ["a list that was empty", { items: [] }, { items: projects(3) }],
  ["a null", { owner, note: null }, { owner: null, note: "text" }],
  ["other ids as keys", { "u-101": owner, "u-102": owner }, { "u-977": owner }],
  ["another key order", { a: 1, b: 2 }, { b: 2, a: 1 }],
])("takes %s for no evidence", async (_, before, after) => {
  expect(kinds(await between(before, after))).toEqual([]);
});

test("a field that is lost while its subtree moves is still named", async () => {
  const { login, ...rest } = owner;
  expect(said(await between({ owner }, { author: rest }), "shape")).toContain("Removed: `$.owner.login`.");
});

test("a change in both channels is one finding, and a channel that stops being JSON is one", async () => {
  const both = (value) => () => ({ ...json(value), structuredContent: value });
  expect(kinds(await drift(both({ a: 1, b: 2 }), both({ a: 1 })))).toEqual(["shape error"]);
  expect(
    said(
      await drift(
        () => json({ a: 1 }),
        () => text("a: 1"),
      ),
      "shape",
    ),
  ).toContain("no longer sends JSON");
});
