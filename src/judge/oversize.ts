// What to tell the owner of a result that is too large: where its weight is, and what would fit.
import type { Shape } from "../snapshot/measure-schema.ts";
import { tokensOf } from "../snapshot/sizes.ts";
import { code, counted, listed, number } from "../wording.ts";
import type { StepScope } from "./scope.ts";

const MOST_FIELDS = 3;
const NOTABLE = 0.1;
/** Records differ in size, and a page has an envelope. */
const MARGIN = 0.9;

/** The deepest named fields that each hold a notable part. */
function heaviest({ fields }: Shape): string[] {
  const total = fields[0]?.tokens ?? 0;
  const notable = fields.filter(({ role, tokens }) => role === "key" && tokens > 0 && tokens >= total * NOTABLE);
  const isInside = (inner: number, outer: number): boolean =>
    inner > outer && (fields[inner]?.parent === outer || isInside(fields[inner]?.parent ?? -1, outer));
  return notable
    .filter((outer) => !notable.some((inner) => isInside(fields.indexOf(inner), fields.indexOf(outer))))
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, MOST_FIELDS)
    .map(({ path, tokens }) => `${code(path)} (${number((tokens / total) * 100)}%)`);
}

export function heaviestFields({ now }: StepScope): string {
  if (!now) return "";
  const { text, structured } = now.shapes;
  // structuredContent often only wraps the text, and is then a little larger.
  const shape = tokensOf(now) > now.text.tokens * 2 ? (structured ?? text) : (text ?? structured);
  const fields = shape ? heaviest(shape) : [];
  return fields.length === 0
    ? ""
    : `Its heaviest ${fields.length === 1 ? "field is" : "fields are"} ${listed(fields)}.`;
}

/** `room` is the part of the largest page that a ceiling allows. */
export function whatFits({ now, step }: StepScope, room = 1): string {
  const pages = step.calls.map((call) => {
    const loads = Object.values(call.hosts).flatMap(({ load }) => (load ? [load.limit / load.used] : []));
    const part = Math.min(room, ...loads) * MARGIN;
    const records = call.records ?? (now?.records ?? 0) / step.calls.length;
    return {
      records: records > 1 ? Math.floor(records * part) : null,
      chars: Math.max(call.text.chars, call.structured?.chars ?? 0) * part,
      part,
    };
  });
  const [tightest] = pages.sort((a, b) => a.part - b.part);
  const within = room < 1 ? "the ceiling and every listed host" : "every listed host";
  if (!tightest || tightest.part >= MARGIN) return "Page it, or leave out what the agent does not need.";
  if (tightest.records) return `A page of up to ${counted(tightest.records, "record")} would fit ${within}.`;
  return `Parts of up to ${number(Number(tightest.chars.toPrecision(2)))} characters would fit ${within}.`;
}
