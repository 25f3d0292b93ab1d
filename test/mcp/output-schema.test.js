import { expect, test } from "vitest";
import { outputViolations } from "../../src/mcp/output-schema.ts";

const object = (properties, more) => ({ type: "object", properties, ...more });
const faultOf = (schema, structuredContent) => outputViolations(schema, { structuredContent })[0]?.message;
const breaks = (how) => `sent structuredContent that breaks its outputSchema: ${how}`;

test("a fault that every record has is named once, with the stray field", () => {
  const schema = object({
    rows: { type: "array", items: object({ id: { type: "number" } }, { additionalProperties: false }) },
  });
  expect(faultOf(schema, { rows: [{ id: 1 }] })).toBeUndefined();
  expect(
    faultOf(schema, {
      rows: [
        { id: 1, kind: "a" },
        { id: "two", kind: "b" },
      ],
    }),
  ).toBe(
    breaks(
      "$.rows[*] must NOT have additional properties (additionalProperties: kind); $.rows[*].id must be number (type)",
    ),
  );
});

test("keys and values that may be data are never named", () => {
  const users = { type: "object", additionalProperties: object({ mail: { type: "string", format: "email" } }) };
  expect(faultOf(object({ users }), { users: { ann: { mail: "secret" } } })).toBe(
    breaks('$.users.*.mail must match format "email" (format)'),
  );
  expect(faultOf(object({}, { additionalProperties: false }), { ann: 1 })).toBe(
    breaks("$ must NOT have additional properties (additionalProperties)"),
  );
});

test("each dialect has its own rules, and 2020-12 is the default", () => {
  const pair = { list: ["a"] };
  expect(faultOf(object({ list: { prefixItems: [{ type: "number" }] } }), pair)).toContain("must be number");
  const $schema = "http://json-schema.org/draft-07/schema#";
  expect(faultOf(object({ list: { items: [{ type: "number" }] } }, { $schema }), pair)).toContain("must be number");
});

test("structuredContent is required, except of an error", () => {
  expect(faultOf(object({}), undefined)).toBe("declares an outputSchema but sent no structuredContent");
  expect(outputViolations(object({}), { isError: true })).toEqual([]);
});

test("a schema that cannot be used is a violation", () => {
  expect(faultOf(object({ a: { $ref: "#/nowhere" } }), {})).toBe(
    "declares an outputSchema that is not valid JSON Schema",
  );
  expect(faultOf(object({ a: { pattern: "^(a+)+$" } }), { a: `${"a".repeat(50)}!` })).toContain(
    "longer than the limit of 2 s",
  );
});
