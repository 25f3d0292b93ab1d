// The common ways in which servers say "there is more", found with no configuration.
import { type Channel, isObject, type JsonObject, oncePerResult, type ToolResult, textJsonOf } from "../mcp/result.ts";
import { childPath, type Keys } from "../suite/json-path.ts";
import type { Check } from "../suite/types.ts";
import { generalPath, isDataKey } from "./data-keys.ts";
import { CHANNELS, documentIn, sourceIn } from "./documents.ts";
import { findNotices } from "./notices.ts";

export interface DetectedMarker {
  /** A path, or the name of a form of notice. It holds no data. */
  id: string;
  /** The same marker as a suite would declare it. */
  check: Check;
  cursorPath?: string;
  /** Where it is in each channel that has it: at a JSON node, or as the text of a notice. */
  places: { channel: Channel; at: Keys | { source: string; start: number; end: number } }[];
}

// Keys are matched in lower case, with no separators.
const MORE =
  /^((has|is)?more(results?|items|pages?|data|records|rows|available|resultsavailable)?|hasnext(page)?|(is)?partial(results?)?|incomplete(results)?|limitreached)$|truncated$/;
const NO_MORE = /^(islast(page)?|last(page)?|iscomplete)$/;
const CURSOR =
  /^(next(page)?(cursor|token|offset|link|url|uri|start(index)?)?|(end|continuation)(cursor|token)|odatanextlink)$/;
const REMAINING = /^(remaining|omitted)(count|items|records|rows|results)?$/;
const PAGE = /^(current)?page(number)?$/;
const PAGES = /^(totalpages|pagecount|numpages|pages|lastpage)$/;
/** Deeper than this, or in a list, a flag is about one record and not about the result. */
const ENVELOPE_DEPTH = 4;
const ENVELOPE_KEYS = 100;

interface Sign {
  keys: Keys;
  says: "more" | "end" | "cursor" | "prose";
  check?: Check;
}

function signOf(name: string, value: unknown, siblings: Map<string, unknown>): Omit<Sign, "keys"> | undefined {
  if (typeof value === "boolean" && (MORE.test(name) || NO_MORE.test(name))) {
    if (value === MORE.test(name)) return { says: "more", check: { equals: value } };
    // A page that was not cut short may still have pages after it.
    return /truncated|partial|complete|limit/.test(name) ? undefined : { says: "end" };
  }
  if (typeof value === "number" && value > 0) {
    if (name.endsWith("truncated") || REMAINING.test(name)) return { says: "more", check: { min: 1 } };
    const page = PAGES.test(name) && [...siblings].find(([key]) => PAGE.test(key))?.[1];
    if (typeof page === "number") return Math.max(page, 1) < value ? { says: "more", check: { min: 2 } } : undefined;
  }
  const isFilled = (typeof value === "string" && value !== "") || (typeof value === "number" && value > 0);
  if (isFilled && CURSOR.test(name)) return { says: "cursor" };
  return typeof value === "string" ? { says: "prose" } : undefined;
}

function signsIn(value: unknown, keys: Keys = []): Sign[] {
  if (Array.isArray(value) && value.length === 1 && keys.length === 0) return signsIn(value[0], [0]);
  if (!isObject(value) || keys.length >= ENVELOPE_DEPTH) return [];
  const entries = Object.entries(value).filter(([key]) => !isDataKey(key));
  if (keys.length > 0 && entries.length > ENVELOPE_KEYS) return [];
  const plain = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, "");
  const siblings = new Map(entries.map(([key, item]) => [plain(key), item]));
  return entries.flatMap(([key, item]) => {
    // A budget of requests is no count of records.
    if (/rate|quota/.test(plain(key))) return [];
    const sign = signOf(plain(key), item, siblings);
    return sign ? [{ ...sign, keys: [...keys, key] }] : signsIn(item, [...keys, key]);
  });
}

/** Relay's endCursor is set on the last page too, so a flag that says "no more" overrules what stands beside it. */
function isOverruled(sign: Sign, signs: Sign[]): boolean {
  const parentOf = ({ keys }: Sign): string => JSON.stringify(keys.slice(0, -1));
  return signs.some((other) => other.says === "end" && parentOf(other) === parentOf(sign));
}

function markersIn(result: ToolResult, channel: Channel): DetectedMarker[] {
  const document = documentIn(result, channel);
  const signs = signsIn(document);
  const noticesIn = (source: string): DetectedMarker[] =>
    findNotices(source).map(({ id, pattern, start, end }) => ({
      id,
      check: { matches: pattern },
      places: [{ channel, at: { source, start, end } }],
    }));
  const fromJson = signs.flatMap((sign): DetectedMarker[] => {
    const { keys, says } = sign;
    if (says === "prose")
      return noticesIn(keys.reduce((parent, key) => (parent as JsonObject)[key], document) as string);
    if (says === "end" || (says === "cursor" && isOverruled(sign, signs))) return [];
    const path = keys.reduce<string>(childPath, "$");
    const marker = { id: generalPath(keys), check: { path, ...sign.check }, places: [{ channel, at: keys }] };
    return [says === "cursor" ? { ...marker, cursorPath: path } : marker];
  });
  const isAllJson = channel === "structured" || (typeof textJsonOf(result) === "object" && textJsonOf(result) !== null);
  return isAllJson ? fromJson : [...fromJson, ...noticesIn(sourceIn(result, channel))];
}

export const detectMarkers = oncePerResult((result): DetectedMarker[] => {
  if (result.isError === true) return [];
  const markers = new Map<string, DetectedMarker>();
  for (const marker of CHANNELS.flatMap((channel) => markersIn(result, channel))) {
    markers.set(marker.id, { ...marker, places: [...(markers.get(marker.id)?.places ?? []), ...marker.places] });
  }
  return [...markers.values()];
});

/** Whether a flag says that this is the last page, and no other flag says otherwise. */
export function saysNoMore(result: ToolResult): boolean {
  const signs = CHANNELS.flatMap((channel) => signsIn(documentIn(result, channel)));
  const nearest = Math.min(...signs.filter(({ says }) => says !== "prose").map(({ keys }) => keys.length));
  const outermost = signs.filter(({ keys }) => keys.length === nearest);
  return outermost.some(({ says }) => says === "end") && !outermost.some(({ check }) => check?.equals !== undefined);
}
