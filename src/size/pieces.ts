// Splits UTF-8 where o200k_base's regular expression would. That expression backtracks, and overflows the
// engine's stack on a run of some million letters; this reads each character a few times at most.

const UPPER = 1;
const LOWER = 2;
const NUMBER = 4;
const SYMBOL = 8;
const SPACE = 16;
const NEWLINE = 32;
const LETTER = UPPER | LOWER;

/** The first match holds. Letters without case count as both cases, and combining marks as symbols too. */
const KINDS: [RegExp, number][] = [
  [/[\r\n]/, NEWLINE],
  [/\s/, SPACE],
  [/\p{Ll}/u, LOWER],
  [/[\p{Lu}\p{Lt}]/u, UPPER],
  [/\p{N}/u, NUMBER],
  [/\p{L}/u, LETTER],
  [/\p{M}/u, LETTER | SYMBOL],
];
const CONTRACTION = /^'(?:[stmd]|re|ve|ll)/i;
const [BLANK, APOSTROPHE, SLASH] = [0x20, 0x27, 0x2f];

/** By code point, filled as characters are met. */
const kinds = new Uint8Array(0x110000);

function learnKind(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  const kind = KINDS.find(([pattern]) => pattern.test(character))?.[1] ?? SYMBOL;
  kinds[codePoint] = kind;
  return kind;
}

/** Where the character after the one at `at` starts. */
function after(bytes: Uint8Array, at: number): number {
  const lead = bytes[at] as number;
  return at + (lead < 0x80 ? 1 : Math.clz32(~lead << 24));
}

function wideCodePoint(bytes: Uint8Array, at: number): number {
  const end = after(bytes, at);
  let codePoint = (bytes[at] as number) & (0x7f >> (end - at));
  for (let next = at + 1; next < end; next++) codePoint = (codePoint << 6) | ((bytes[next] as number) & 0x3f);
  return codePoint;
}

/** 0 past the end. */
function kindAt(bytes: Uint8Array, at: number): number {
  if (at >= bytes.length) return 0;
  const lead = bytes[at] as number;
  const codePoint = lead < 0x80 ? lead : wideCodePoint(bytes, at);
  return kinds[codePoint] || learnKind(codePoint);
}

function runEnd(bytes: Uint8Array, start: number, kind: number): number {
  let at = start;
  while (kindAt(bytes, at) & kind) at = after(bytes, at);
  return at;
}

/** Capitals, then small letters, then a contraction. */
function wordEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  let caselessEnd = 0;
  let kind = kindAt(bytes, at);
  for (; kind & UPPER; kind = kindAt(bytes, at)) {
    at = after(bytes, at);
    if (kind & LOWER) caselessEnd = at;
  }
  const end = kind & LOWER ? runEnd(bytes, at, LOWER) : caselessEnd || at;
  if (end === bytes.length || bytes[end] !== APOSTROPHE) return end;
  return end + (CONTRACTION.exec(String.fromCharCode(...bytes.subarray(end, end + 3)))?.[0].length ?? 0);
}

function numberEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  for (let digits = 0; digits < 3 && kindAt(bytes, at) === NUMBER; digits++) at = after(bytes, at);
  return at;
}

function symbolsEnd(bytes: Uint8Array, start: number): number {
  let at = runEnd(bytes, start, SYMBOL);
  while (at < bytes.length && (bytes[at] === SLASH || kindAt(bytes, at) === NEWLINE)) at++;
  return at;
}

/** Up to the last line break; with none, the last space is left to lead the next piece. */
function spaceEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  let last = start;
  let lineEnd = 0;
  for (let kind = kindAt(bytes, at); kind & (SPACE | NEWLINE); kind = kindAt(bytes, at)) {
    last = at;
    at = after(bytes, at);
    if (kind === NEWLINE) lineEnd = at;
  }
  return lineEnd || (at < bytes.length && last > start ? last : at);
}

/** Where the piece that begins at `start` ends. No token crosses from one piece to the next. */
export function pieceEnd(bytes: Uint8Array, start: number): number {
  const kind = kindAt(bytes, start);
  if (kind & LETTER) return wordEnd(bytes, start);
  if (kind === NUMBER) return numberEnd(bytes, start);
  const second = after(bytes, start);
  const secondKind = kindAt(bytes, second);
  if (kind !== NEWLINE && secondKind & LETTER) return wordEnd(bytes, second);
  if (kind === SYMBOL || (bytes[start] === BLANK && secondKind === SYMBOL)) return symbolsEnd(bytes, second);
  return spaceEnd(bytes, start);
}
