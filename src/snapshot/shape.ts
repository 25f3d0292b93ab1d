// The paths and types of JSON results, with each path's share of the tokens and none of the data.
import { isObject, type JsonObject } from "../mcp/result.ts";
import { isDataKey } from "../run/data-keys.ts";
import { countTokens } from "../size/tokens.ts";
import { childPath } from "../suite/json-path.ts";
import type { Field, Shape } from "./measure-schema.ts";

const MOST_FIELDS = 400;
const DEEPEST = 12;
const SAMPLE = { values: 24, chars: 300 };
/** Past these counts, keys that all hold alike values are taken for names or ids. */
const MOST_KEYS = { anyValues: 150, alikeScalars: 40, alikeObjects: 5, rare: 20 };

interface Pending extends Pick<Field, "path" | "parent" | "role" | "always"> {
  values: unknown[];
  /** The tokens of the keys, or commas, that stand before these values. */
  labelTokens: number;
  depth: number;
}

function typeOf(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** The exact length of the texts, at the rate of an even sample of them. */
function estimateTokens(texts: string[]): number {
  const stride = Math.ceil(texts.length / SAMPLE.values);
  let [chars, sample] = [0, ""];
  for (const [index, text] of texts.entries()) {
    chars += text.length + 1;
    if (index % stride === 0) sample += `${text.slice(0, SAMPLE.chars)},`;
  }
  return chars === 0 ? 0 : (chars * countTokens(sample)) / sample.length;
}

function isMap(columns: Map<string, unknown[]>, objects: number): boolean {
  const keys = [...columns.keys()];
  const values = [...columns.values()];
  if (keys.length > MOST_KEYS.anyValues || keys.filter(isDataKey).length * 2 > keys.length) return true;
  if (keys.length > MOST_KEYS.rare && values.every((column) => column.length * 4 <= objects)) return true;
  const [first] = values[0] ?? [];
  const formOf = (value: unknown): string => (isObject(value) ? Object.keys(value).join() : typeOf(value));
  const areAlike = values.every(([value]) => formOf(value) === formOf(first));
  // Records that all have the same keys show those keys to be fields.
  const isRepeated = objects > 1 && values.every((column) => column.length === objects);
  return areAlike && !isRepeated && keys.length > (isObject(first) ? MOST_KEYS.alikeObjects : MOST_KEYS.alikeScalars);
}

function keysBelow(objects: JsonObject[], path: string): Omit<Pending, "parent" | "depth">[] {
  const columns = new Map<string, unknown[]>();
  for (const object of objects) {
    for (const key of Object.keys(object)) {
      const column = columns.get(key);
      if (column) column.push(object[key]);
      else columns.set(key, [object[key]]);
    }
  }
  const allAreData = isMap(columns, objects.length);
  const stem = (key: string): string => key.replace(/\d+$/, "");
  const isNumbered = (key: string): boolean =>
    stem(key) !== key && [...columns.keys()].filter((other) => stem(other) === stem(key)).length > 4;
  const isData = (key: string): boolean => allAreData || isDataKey(key) || isNumbered(key);

  const named = [...columns].filter(([key]) => !isData(key)).sort(([a], [b]) => (a < b ? -1 : 1));
  const children = named.map(([key, values]) => ({
    path: childPath(path, key),
    role: "key" as Field["role"],
    always: values.length === objects.length,
    values,
    labelTokens: values.length * countTokens(`"${key}":`),
  }));
  const data = [...columns].filter(([key]) => isData(key));
  if (data.length === 0) return children;
  const values = data.flatMap(([, column]) => column);
  const labelTokens = (estimateTokens(data.map(([key]) => `"${key}":`)) * values.length) / data.length;
  return [...children, { path: `${path}.*`, role: "any", always: false, values, labelTokens }];
}

function childrenOf({ values, path, depth }: Pending, parent: number): Pending[] {
  const items = values.filter(Array.isArray).flat();
  const list = { path: `${path}[*]`, role: "item" as const, always: false, values: items, labelTokens: 0 };
  const children = [...keysBelow(values.filter(isObject), path), ...(items.length > 0 ? [list] : [])];
  return children.map((child) => ({ ...child, parent, depth: depth + 1 }));
}

/** `documents` are a step's pages. */
export function shapeOf(documents: unknown[], dataChars: number): Shape {
  const fields: Field[] = [];
  const queue: Pending[] = [
    { path: "$", parent: -1, role: "root", always: true, values: documents, labelTokens: 0, depth: 0 },
  ];
  // Breadth first, so that what the bound leaves out is the deepest.
  for (const pending of queue) {
    const { path, parent, role, always, values } = pending;
    const children = childrenOf(pending, fields.length);
    const cut = children.length > 0 && (pending.depth >= DEEPEST || queue.length + children.length > MOST_FIELDS);
    if (!cut) queue.push(...children);
    const leaves = cut ? values : values.filter((value) => typeof value !== "object" || value === null);
    const texts = leaves.map((value) => (typeof value === "string" ? value : JSON.stringify(value)));
    const own = pending.labelTokens + estimateTokens(texts) + (values.length - leaves.length);
    const types = [...new Set(values.map(typeOf))].sort();
    fields.push({ path, parent, role, types, count: values.length, always, tokens: own, ...(cut && { cut }) });
  }
  for (const field of fields.toReversed()) {
    const parent = fields[field.parent];
    if (parent) parent.tokens += field.tokens;
  }
  return { fields: fields.map((field) => ({ ...field, tokens: Math.round(field.tokens) })), dataChars };
}

/** The items of the heaviest list that lies in no other list. */
export function mainList(shape: Shape | null): Field | undefined {
  const lists = shape?.fields.filter(({ role, path }) => role !== "key" && path.match(/\*/g)?.length === 1) ?? [];
  return lists.toSorted((a, b) => b.tokens - a.tokens)[0];
}
