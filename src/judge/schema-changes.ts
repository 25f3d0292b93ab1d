// How a tool's input or output schema changed, and whether a caller can break on it.
import type { Parameter } from "../snapshot/measure-schema.ts";
import { code, listed } from "../wording.ts";

export interface Change {
  /** A clause that starts in lower case. */
  text: string;
  breaks: boolean;
}

type Side = "input" | "output";

function nameOf({ path }: Parameter, side: Side): string {
  if (path === "") return `the ${side} schema`;
  return `the ${side === "input" ? "parameter" : "output field"} ${code(path)}`;
}

/** Whether every value of the `narrow` types is of the `wide` ones. No types at all means any. */
function covers(wide: string[], narrow: string[]): boolean {
  const takes = (type: string): boolean => wide.includes(type) || (type === "integer" && wide.includes("number"));
  return wide.length === 0 || (narrow.length > 0 && narrow.every(takes));
}

function typeChanges(old: Parameter, now: Parameter, side: Side): Change[] {
  if (old.types.join() === now.types.join()) return [];
  const [from, to] = [old, now].map(({ types }) => types.join(" or ") || "any type");
  const notNull = now.types.filter((type) => type !== "null");
  const breaks = side === "input" ? !covers(now.types, old.types) : !covers(old.types, notNull);
  return [{ text: `${nameOf(now, side)} was ${from} and is now ${to}`, breaks }];
}

function valueChanges(old: Parameter, now: Parameter, side: Side): Change[] {
  const [name, isInput] = [nameOf(now, side), side === "input"];
  const [from, to] = [old.values, now.values];
  if (!to) return from ? [{ text: `${name} is no longer limited to a list of values`, breaks: false }] : [];
  if (!from) return [{ text: `${name} is now limited to ${listed(to.map(code))}`, breaks: isInput }];
  const [gone, added] = [from.filter((value) => !to.includes(value)), to.filter((value) => !from.includes(value))];
  return [
    ...(gone.length > 0 ? [{ text: `${name} no longer allows ${listed(gone.map(code))}`, breaks: isInput }] : []),
    ...(added.length > 0 ? [{ text: `${name} now also allows ${listed(added.map(code))}`, breaks: false }] : []),
  ];
}

function isTighter(keyword: string, from: string | undefined, to: string | undefined): boolean {
  if (to === undefined) return false;
  if (/^(exclusiveM|m)in/.test(keyword))
    return Number(to) > Number(from ?? (/Length|Items/.test(keyword) ? 0 : -Infinity));
  return /^(exclusiveM|m)ax/.test(keyword) && Number(to) < Number(from ?? Infinity);
}

function keywordChanges(old: Parameter, now: Parameter, side: Side): Change[] {
  return Object.keys({ ...old.keywords, ...now.keywords }).flatMap((keyword) => {
    const [from, to] = [old.keywords[keyword], now.keywords[keyword]];
    if (from === to) return [];
    const what =
      to === undefined ? `no longer has ${code(`${keyword}: ${from}`)}` : `now has ${code(`${keyword}: ${to}`)}`;
    const text = `${nameOf(now, side)} ${what}${from !== undefined && to !== undefined ? `, not ${code(from)}` : ""}`;
    return [{ text, breaks: side === "input" && isTighter(keyword, from, to) }];
  });
}

function changesOf(old: Parameter, now: Parameter, side: Side): Change[] {
  const name = nameOf(now, side);
  const need = {
    text: `${name} is ${now.required ? "now" : "no longer"} required`,
    breaks: now.required === (side === "input"),
  };
  return [
    ...typeChanges(old, now, side),
    ...(old.required === now.required ? [] : [need]),
    ...valueChanges(old, now, side),
    ...keywordChanges(old, now, side),
    ...(old.description === now.description ? [] : [{ text: `${name} has another description`, breaks: false }]),
  ];
}

/** The parameters of `list` that `other` lacks, where it has their parent and lists what is in it. */
function onlyIn(list: Parameter[], other: Map<string, Parameter>): Parameter[] {
  return list.filter(({ path, parent }) => {
    const holder = parent === null ? undefined : other.get(parent);
    const kind = path.endsWith("[]") ? "array" : "object";
    return !other.has(path) && holder && !holder.cut && (holder.types.length === 0 || holder.types.includes(kind));
  });
}

export function schemaChanges(before: Parameter[], after: Parameter[], side: Side): Change[] {
  // An empty schema is a broken one, which `protocol` reports. It says nothing of what the tool takes.
  const [wasEmpty, isEmpty] = [before, after].map((list) => list.length === 1 && list[0]?.types.length === 0);
  if (wasEmpty !== isEmpty)
    return [{ text: `the ${side} schema is ${isEmpty ? "now" : "no longer"} empty`, breaks: false }];

  const [old, now] = [before, after].map((list) => new Map(list.map((one) => [one.path, one]))) as [
    Map<string, Parameter>,
    Map<string, Parameter>,
  ];
  const [removed, added] = [onlyIn(before, now), new Set(onlyIn(after, old))];
  const gone = removed.map((one): Change => {
    const twins = [...added].filter(({ parent, types }) => parent === one.parent && types.join() === one.types.join());
    const heir = twins.find(({ required }) => required === one.required) ?? twins[0];
    if (heir) added.delete(heir);
    const text = `${nameOf(one, side)} was ${heir ? `removed, probably renamed to ${code(heir.path)}` : "removed"}`;
    return { text, breaks: !one.path.endsWith("[]") };
  });
  const fresh = [...added].map((one): Change => {
    const breaks = side === "input" && one.required;
    return { text: `${nameOf(one, side)} is new${breaks ? " and required" : ""}`, breaks };
  });
  const kept = after.flatMap((one) => (old.has(one.path) ? changesOf(old.get(one.path) as Parameter, one, side) : []));
  return [...gone, ...fresh, ...kept];
}
