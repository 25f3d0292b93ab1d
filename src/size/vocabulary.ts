// o200k_base as a ready-made hash table, so that loading it is one read. scripts/vocabulary.mjs writes the file:
//   filter   a bit for each hash that some token has; most look-ups fail, and end here, in the processor's cache
//   offsets  32 bits for each bucket, and for the end
//   entries  a token's length, its bytes and its 24-bit rank
// Numbers are little-endian.
import { readFileSync } from "node:fs";

const FILTER_BITS = 21;
const BUCKET_BITS = 16;
const FILTER_BYTES = 2 ** FILTER_BITS / 8;

const LONGEST_TOKEN = 128;
/** Higher than every rank, so it never wins a merge. */
export const NO_TOKEN = 1 << 24;

export class Vocabulary {
  private readonly table: Uint8Array;
  private readonly numbers: DataView;
  /** Half of all look-ups are of two bytes. 0 is "not looked up yet", as only a single byte has that rank. */
  private readonly pairRanks = new Int32Array(1 << 16);

  constructor() {
    const isBundled = !import.meta.url.endsWith(".ts");
    this.table = readFileSync(new URL(isBundled ? "o200k.bin" : "../../dist/o200k.bin", import.meta.url));
    this.numbers = new DataView(this.table.buffer, this.table.byteOffset);
  }

  rankOfPair(bytes: Uint8Array, start: number): number {
    const pair = ((bytes[start] as number) << 8) | (bytes[start + 1] as number);
    this.pairRanks[pair] ||= this.rankOf(bytes, start, start + 2);
    return this.pairRanks[pair] as number;
  }

  rankOf(bytes: Uint8Array, start: number, end: number): number {
    const length = end - start;
    if (length > LONGEST_TOKEN) return NO_TOKEN;
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash + (bytes[at] as number) + 1, 0x9e3779b1);

    const { table, numbers } = this;
    const bit = hash >>> (32 - FILTER_BITS);
    if (((table[bit >> 3] as number) & (1 << (bit & 7))) === 0) return NO_TOKEN;
    const bucket = FILTER_BYTES + 4 * (hash >>> (32 - BUCKET_BITS));
    const bucketEnd = numbers.getInt32(bucket + 4, true);
    for (let entry = numbers.getInt32(bucket, true); entry < bucketEnd; entry += (table[entry] as number) + 4) {
      if (table[entry] !== length) continue;
      let same = 0;
      while (same < length && table[entry + 1 + same] === bytes[start + same]) same++;
      // The rank is the top three of the four bytes that end the entry.
      if (same === length) return numbers.getInt32(entry + length, true) >> 8;
    }
    return NO_TOKEN;
  }
}
