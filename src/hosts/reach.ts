// Finds a marker or a saved value in a view, however the host has re-indented, quoted or escaped it.
import { REACHES, type Reach, type View } from "./view.ts";

export interface Needle {
  /** Folded texts, any one of which shows that the thing itself is there, and not a lookalike. */
  forms: string[];
  /** A short literal that a search tool can be given. */
  hint: string;
}

const ESCAPE = /\\+(?:u([0-9a-fA-F]{4}))?/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are dropped along with their escapes
const NOTATION = /\\+[bfnrt]?|[\s"'\u0000-\u001f]+/g;

/** Drops what differs between the notations of one value: white space, quotes and any depth of escaping. */
export function fold(text: string): string {
  const unescaped = text.includes("\\u")
    ? text.replace(ESCAPE, (match, hex?: string) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : match))
    : text;
  return unescaped.replace(NOTATION, "");
}

/** Gives the reach of needles in one view, folding each of its texts once at most. */
export function reachIn(view: View): (needle: Needle) => Reach {
  const sources = { inline: () => view.inline, file: view.file, shell: view.shell };
  const folded: Partial<Record<Reach, string>> = {};
  const holds = (reach: keyof typeof sources, needle: Needle): boolean => {
    const text = folded[reach] ?? fold(sources[reach]?.() ?? "");
    folded[reach] = text;
    return text !== "" && needle.forms.some((form) => text.includes(form));
  };
  return (needle) => (["inline", "file", "shell"] as const).find((reach) => holds(reach, needle)) ?? "lost";
}

export function worstReach(reaches: readonly Reach[]): Reach | null {
  return REACHES.findLast((reach) => reaches.includes(reach)) ?? null;
}
