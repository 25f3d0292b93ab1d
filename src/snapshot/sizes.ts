import type { Size } from "../size/measure.ts";

export function sumOf(sizes: Size[]): Size {
  const sum = { chars: 0, bytes: 0, tokens: 0, lines: 0, longestLine: 0 };
  for (const size of sizes) {
    for (const unit of ["chars", "bytes", "tokens", "lines"] as const) sum[unit] += size[unit];
    sum.longestLine = Math.max(sum.longestLine, size.longestLine);
  }
  return sum;
}

export interface Channels {
  text: Size;
  structured: Size | null;
}

export function sumOfChannels(calls: Channels[]): Channels {
  const structured = calls.flatMap((call) => call.structured ?? []);
  return { text: sumOf(calls.map(({ text }) => text)), structured: structured.length > 0 ? sumOf(structured) : null };
}

/** The tokens of the larger channel: a call's size, where one number must do. */
export function tokensOf({ text, structured }: Channels): number {
  return Math.max(text.tokens, structured?.tokens ?? 0);
}
