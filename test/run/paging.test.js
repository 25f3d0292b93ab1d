import { expect, test } from "vitest";
import { check, json, kinds, projects, said } from "../support/tool-server.js";

const ALL = projects(50);
const records = { path: "$.items", id: "$.id", total: 50 };
const byCursor = {
  records,
  marker: { path: "$.has_more", equals: true },
  paginate: { arg: "cursor", next: "$.next", size: 20 },
};

function page(start, size = 20, end = ALL.length) {
  const more = start + size < end;
  return {
    items: ALL.slice(start, Math.min(end, start + size)),
    has_more: more,
    next: more ? String(start + size) : null,
  };
}

test.each([
  ["a cursor", ({ cursor = 0 }) => json(page(Number(cursor))), byCursor, 3],
  [
    "an offset",
    ({ from = 0 }) => json({ items: page(from).items }),
    { records, paginate: { arg: "from", next: "offset" } },
    3,
  ],
  [
    "a page number",
    ({ page: n = 1 }) => json({ items: page(n * 20 - 20).items }),
    { records: { path: "$.items" }, paginate: { arg: "page", next: "page" } },
    4,
  ],
  [
    "an empty cursor that leads on",
    ({ cursor }) => json(cursor === undefined ? { ...page(0, 30), next: "" } : page(30)),
    { ...byCursor, paginate: { arg: "cursor", next: "$.next" } },
    2,
  ],
  [
    "an empty cursor at the end",
    ({ cursor }) => json({ items: page(Number(cursor ?? 0)).items, next: page(Number(cursor ?? 0)).next ?? "" }),
    { ...byCursor, marker: undefined },
    3,
  ],
  [
    "a cursor that stays set on the last page",
    ({ cursor = 0 }) => json({ ...page(Number(cursor)), next: String(Number(cursor) + 20) }),
    byCursor,
    3,
  ],
])("follows %s to the end", async (_, list, canary, pages) => {
  const report = await check(list, canary);
  expect(report.findings).toEqual([]);
  expect(report.canaries[0].calls.map((call) => call.page)).toEqual([...Array(pages).keys()]);
});

test("one opaque cursor may repeat while the pages differ", async () => {
  let start = -20;
  const list = () => {
    start += 20;
    return json({ ...page(start), next: page(start).next && "scroll" });
  };
  expect(kinds(await check(list, byCursor))).toEqual([]);
});

test.each([
  ["a loop behind fresh timestamps", () => json({ ...page(0), at: Math.random() }), "Page 2 repeats page 1"],
  [
    "overlapping pages",
    ({ cursor = 0 }) => json(page(Math.max(0, cursor - 1))),
    "2 of its 52 records came more than once",
  ],
  ["skipped records", ({ cursor }) => json(page(cursor ? Number(cursor) + 1 : 0)), "ended after 48 of 50 records"],
  [
    "an ignored limit",
    ({ cursor = 0 }) => json(page(Number(cursor), 30)),
    "A page holds 30 records, so the limit of 20 is ignored",
  ],
  [
    "a flag with no cursor",
    () => json({ ...page(0), next: null }),
    "says that there is more, but leads to no next page",
  ],
])("reports %s", async (_, list, message) => {
  const report = await check(list, byCursor);
  expect(kinds(report)).toEqual(["pagination error"]);
  expect(said(report, "pagination")).toContain(message);
});

test("a walk that maxPages ends early is not a pass", async () => {
  const report = await check(({ cursor = 0 }) => json(page(Number(cursor))), {
    ...byCursor,
    paginate: { ...byCursor.paginate, maxPages: 2 },
  });
  expect(said(report, "pagination")).toContain("still offered another page after 2 pages");
});

test("a marker is due on every page but the last", async () => {
  const list = ({ cursor = 0 }) => json({ ...page(Number(cursor)), has_more: cursor === 0 || undefined });
  expect(said(await check(list, byCursor), "marker-missing")).toContain("Page 2 lacks `$.has_more = true`");
});

test("a total that the result states is held against its records", async () => {
  const canary = { records: { path: "$.items", total: { path: "$.total" } } };
  expect(said(await check(() => json({ items: projects(20), total: 50 }), canary), "marker-missing")).toContain(
    "20 of 50 records",
  );
  expect(said(await check(() => json({ items: projects(20) }), canary), "outcome")).toContain("selects no number");
  expect(said(await check(() => json({ rows: [] }), canary), "outcome")).toContain("selects nothing");
});

test("a flag about the search or a record is no claim of another page", async () => {
  const list = ({ cursor = 0 }) => {
    const { items, next } = page(Number(cursor));
    return json({ incomplete_results: true, facets: [{ values: [{}], has_more: true }], items, next });
  };
  expect(kinds(await check(list, { ...byCursor, marker: undefined }))).toEqual([]);
});

test("with no `records`, a list that every page repeats is no loop", async () => {
  const paginate = { arg: "cursor", next: "$.next" };
  const columns = [..."abcdefghijklmnopqrstuvwxyz"];
  expect(kinds(await check(({ cursor = 0 }) => json({ columns, ...page(Number(cursor)) }), { paginate }))).toEqual([]);
  const chunk = ({ cursor = 0 }) =>
    json({ columns, body: `Part ${cursor}. `.repeat(20), next: cursor < 2 && cursor + 1 });
  expect(kinds(await check(chunk, { paginate }))).toEqual([]);
  expect(kinds(await check(() => chunk({}), { paginate }))).toEqual(["pagination error"]);
});
