// Texts in a form that no host's re-indenting, quoting or escaping changes.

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
