// Why a result changed size: the paths that gained or lost the tokens.
import type { Channel } from "../mcp/result.ts";
import type { Field, Measure, Shape } from "../snapshot/measure-schema.ts";
import { code, counted, number, sentences } from "../wording.ts";

const MOST_REASONS = 3;
/** A path with a smaller part in the change is not worth naming. */
const NOTABLE = 0.15;
/** The data is the same if its compact length moved by less than this part of the text's move. */
const SAME_DATA = 0.2;

interface Pair {
  path: string;
  before: Field | undefined;
  now: Field | undefined;
  change: number;
}

function pairsOf(before: Shape, now: Shape): (parent: string | undefined) => Pair[] {
  const children = new Map<string | undefined, Map<string, Pair>>();
  for (const [side, { fields }] of [
    ["before", before],
    ["now", now],
  ] as const) {
    for (const field of fields) {
      const parent = fields[field.parent]?.path;
      const siblings = children.get(parent) ?? new Map<string, Pair>();
      const pair = siblings.get(field.path) ?? { path: field.path, before: undefined, now: undefined, change: 0 };
      pair[side] = field;
      pair.change += side === "now" ? field.tokens : -field.tokens;
      children.set(parent, siblings.set(field.path, pair));
    }
  }
  return (parent) => [...(children.get(parent)?.values() ?? [])];
}

/** Whether the count of a list's items, more than their weight, made its change. */
function isByCount({ before, now, change }: Pair): boolean {
  if ((now ?? before)?.role === "key" || (now ?? before)?.role === "root") return false;
  if (!before || !now) return true;
  return ((now.count - before.count) * (before.tokens / before.count)) / change > 0.5;
}

function causesOf(pair: Pair, childrenOf: (parent: string) => Pair[], total: number): Pair[] {
  if (!pair.before || !pair.now || isByCount(pair)) return [pair];
  const notable = childrenOf(pair.path).filter(({ change }) => change / total >= NOTABLE);
  return notable.length === 0 ? [pair] : notable.flatMap((child) => causesOf(child, childrenOf, total));
}

function sentenceOf(pair: Pair, scale: number): string {
  const { path, before, now, change } = pair;
  const tokens = `about ${counted(Math.round(Math.abs(change * scale)), "token")}`;
  const list = code(path.replace(/(\[\*\]|\.\*)$/, ""));
  if (isByCount(pair)) {
    const counts = `${number(before?.count ?? 0)} → ${counted(now?.count ?? 0, "item")}`;
    // A list in each record makes the records heavier; it does not make more of them.
    const isNested = (path.match(/\*/g)?.length ?? 0) > 1;
    const lead = isNested
      ? `Records are ${change > 0 ? "heavier" : "lighter"}`
      : `There are ${change > 0 ? "more" : "fewer"} records`;
    return `${lead}: ${list} went ${counts}, ${change > 0 ? "adding" : "saving"} ${tokens}.`;
  }
  const lead = path.includes("*") ? `Records are ${change > 0 ? "heavier" : "lighter"}: the` : "The";
  if (!before) return `${lead} new field ${code(path)} adds ${tokens}.`;
  if (!now) return `${lead} field ${code(path)} is gone, which saves ${tokens}.`;
  return `${lead} values of ${code(path)} ${change > 0 ? "gained" : "lost"} ${tokens}.`;
}

/** Fields are weighed as compact JSON, so their changes are scaled to the true one. */
function byShape(before: Shape, now: Shape, trueChange: number): string {
  const childrenOf = pairsOf(before, now);
  const [root] = childrenOf(undefined);
  if (!root || root.change * trueChange <= 0) return "";
  const causes = causesOf(root, childrenOf, root.change).sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  const told = causes.slice(0, MOST_REASONS).map((cause) => sentenceOf(cause, trueChange / root.change));
  const leadOf = (sentence: string | undefined): string | undefined => sentence?.match(/^[\w ]+: /)?.[0];
  const withoutEcho = (sentence: string, index: number): string => {
    const lead = leadOf(sentence);
    return lead && lead === leadOf(told[index - 1]) ? sentence.slice(lead.length).replace(/^the/, "The") : sentence;
  };
  return sentences(...told.map(withoutEcho));
}

export function reasonFor(before: Measure, now: Measure, channel: Channel): string {
  if (before.isError !== now.isError)
    return before.isError ? "It returned an error before." : "It now returns an error.";
  const [oldSize, size] = [before[channel], now[channel]];
  if (!oldSize) return "It sent no `structuredContent` before.";
  if (!size) return "It no longer sends `structuredContent`.";
  const [oldShape, shape] = [before.shapes[channel], now.shapes[channel]];
  if (!oldShape || !shape) {
    return oldSize.lines === size.lines
      ? ""
      : `It went from ${number(oldSize.lines)} to ${counted(size.lines, "line")}.`;
  }
  const isSameData = Math.abs(shape.dataChars - oldShape.dataChars) < SAME_DATA * Math.abs(size.chars - oldSize.chars);
  if (isSameData) return "The data is the same size: only its formatting changed, such as indentation or escapes.";
  return byShape(oldShape, shape, size.tokens - oldSize.tokens);
}
