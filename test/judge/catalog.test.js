import { expect, test } from "vitest";
import { drift, json, kinds, said } from "../support/tool-server.js";

const run = () => json({});
const withTool = (definition, name = "find") => ({ list: run, [name]: { run, ...definition } });
const taking = (properties, more) => withTool({ inputSchema: { type: "object", properties, ...more } });
const giving = (properties) => withTool({ outputSchema: { type: "object", properties } });
const [string, number] = [{ type: "string" }, { type: "number" }];

test.each([
  [withTool({}), { list: run }, "The tool `find` was removed"],
  [
    taking({ ref: string, n: number }),
    taking({ target: string, n: number }),
    "`ref` was removed, probably renamed to `target`",
  ],
  [taking({ id: string }), taking({ id: number }), "`id` was string and is now number"],
  [taking({ id: string }), taking({ id: string }, { required: ["id"] }), "`id` is now required"],
  [taking({}), taking({ id: string }, { required: ["id"] }), "`id` is new and required"],
  [taking({ state: { enum: ["open", "all"] } }), taking({ state: { enum: ["open"] } }), 'no longer allows `"all"`'],
  [taking({ n: { ...number, maximum: 100 } }), taking({ n: { ...number, maximum: 50 } }), "now has `maximum: 50`"],
  [
    taking({ f: { type: "array", items: { type: "object", properties: { a: string } } } }),
    taking({ f: { type: "array", items: { type: "object" } } }),
    "`f[].a` was removed",
  ],
  [giving({ total: number }), giving({}), "output field `total` was removed"],
])("a caller can break on change %#", async (before, after, message) => {
  const report = await drift(before, after);
  expect(kinds(report)).toEqual(["catalog error"]);
  expect(said(report, "catalog")).toContain(message);
});

test.each([
  [{ list: run }, withTool({}), "`api` has 1 new tool"],
  [taking({ id: string }), taking({ id: string, page: number }), "`page` is new"],
  [taking({ id: { type: "integer" } }), taking({ id: number }), "was integer and is now number"],
  [taking({ state: { enum: ["open"] } }), taking({ state: { enum: ["open", "all"] } }), "now also allows"],
  [taking({}), taking({}, { additionalProperties: false }), "now has `additionalProperties: false`"],
  [taking({ n: { ...number, default: 10 } }), taking({ n: { ...number, default: 100 } }), "now has `default: 100`"],
  [withTool({ description: "Finds" }), withTool({ description: "Finds all" }), "description or title changed"],
  [
    withTool({ annotations: { readOnlyHint: true } }),
    withTool({ annotations: { readOnlyHint: false } }),
    "`readOnlyHint` is now false",
  ],
  [
    withTool({}),
    withTool({ _meta: { "anthropic/maxResultSizeChars": 500_000 } }),
    "has opted out of Claude Code's ceiling",
  ],
])("change %# informs", async (before, after, message) => {
  const report = await drift(before, after);
  expect(kinds(report)).toEqual(["catalog notice"]);
  expect(said(report, "catalog")).toContain(message);
});

test.each([
  [
    "key order",
    taking({ a: string, b: { enum: [1, 2] } }, { required: ["a", "b"] }),
    taking({ b: { enum: [2, 1] }, a: string }, { required: ["b", "a"] }),
  ],
  ["tool order", { list: run, find: run }, { find: run, list: run }],
  [
    "the dialect",
    taking({}, { $schema: "http://json-schema.org/draft-07/schema#" }),
    taking({}, { $schema: "https://json-schema.org/draft/2020-12/schema" }),
  ],
  ["a $ref", taking({ a: string }), taking({ a: { $ref: "#/$defs/a" } }, { $defs: { a: string } })],
  [
    "the spelling of a union",
    taking({ a: { type: ["string", "null"] } }),
    taking({ a: { anyOf: [{ type: "null" }, string] } }),
  ],
  ["a schema that holds itself", taking({ child: { $ref: "#" } }), taking({ child: { $ref: "#" } })],
])("%s is no drift", async (_, before, after) => {
  expect(kinds(await drift(before, after))).toEqual([]);
});
