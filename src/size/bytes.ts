const LARGE_CHARS = 100_000;

let last: { text: string; bytes: number } | undefined;

/** In UTF-8. One host after another asks about the same result, so a large one's answer is kept until they are done. */
export function countBytes(text: string): number {
  if (text.length < LARGE_CHARS) return Buffer.byteLength(text);
  if (last?.text !== text) {
    last = { text, bytes: Buffer.byteLength(text) };
    queueMicrotask(() => {
      last = undefined;
    });
  }
  return last.bytes;
}
