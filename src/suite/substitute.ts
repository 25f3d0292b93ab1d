// ${NAME}, ${NAME:-default} and $${ in the strings of a suite.

export interface Reference {
  name: string;
  fallback: string | undefined;
}

export type Lookup = (reference: Reference) => unknown;

const REFERENCE = /\$\$\{|\$\{([^{}]*)\}/g;
const WHOLE_REFERENCE = /^\$\{([^{}]*)\}$/;

function parse(body: string): Reference {
  const split = body.indexOf(":-");
  if (split < 0) return { name: body.trim(), fallback: undefined };
  return { name: body.slice(0, split).trim(), fallback: body.slice(split + 2) };
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function substituteText(text: string, lookup: Lookup): string {
  return text.replace(REFERENCE, (_, body?: string) => (body === undefined ? "${" : asText(lookup(parse(body)))));
}

/** Substitutes in every string of a JSON value. A string that is one whole reference keeps the value's type. */
export function substitute(value: unknown, lookup: Lookup): unknown {
  if (typeof value === "string") {
    const body = WHOLE_REFERENCE.exec(value)?.[1];
    return body === undefined ? substituteText(value, lookup) : lookup(parse(body));
  }
  if (Array.isArray(value)) return value.map((item) => substitute(item, lookup));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [substituteText(key, lookup), substitute(item, lookup)]),
  );
}

/** Substitutes where the type is fixed, as in a command line: every string stays a string. */
export function substituteStrings<T>(value: T, lookup: Lookup): T {
  return substitute(value, (reference) => asText(lookup(reference))) as T;
}

export function referencesIn(value: unknown): Reference[] {
  const found: Reference[] = [];
  substitute(value, (reference) => found.push(reference));
  return found;
}
