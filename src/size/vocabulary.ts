// o200k_base as a ready-made hash table, so that loading it is one read. scripts/vocabulary.mjs writes the file:
// a 32-bit offset for each bucket and one for the end, then the entries. An entry is a token's length, its bytes
// and its 24-bit rank. Numbers are little-endian.
import { readFileSync } from "node:fs";

const BUCKET_BITS = 17;

export const LONGEST_TOKEN = 128;
/** Higher than every rank, so it never wins a merge. */
export const NO_TOKEN = 1 << 24;

export class Vocabulary {
  private readonly table: Uint8Array;
  private readonly offsets: DataView;
  /** Half of all look-ups are of two bytes. 0 is "not looked up yet", as only a single byte has that rank. */
  private readonly pairRanks = new Int32Array(1 << 16);

  constructor() {
    const isBundled = !import.meta.url.endsWith(".ts");
    this.table = readFileSync(new URL(isBundled ? "o200k.bin" : "../../dist/o200k.bin", import.meta.url));
    this.offsets = new DataView(this.table.buffer, this.table.byteOffset);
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

    const { table, offsets } = this;
    const bucket = 4 * (hash >>> (32 - BUCKET_BITS));
    const bucketEnd = offsets.getInt32(bucket + 4, true);
    for (let entry = offsets.getInt32(bucket, true); entry < bucketEnd; entry += (table[entry] as number) + 4) {
      if (table[entry] !== length) continue;
      let same = 0;
      while (same < length && table[entry + 1 + same] === bytes[start + same]) same++;
      // The rank is the top three of the four bytes that end the entry.
      if (same === length) return offsets.getInt32(entry + length, true) >> 8;
    }
    return NO_TOKEN;
  }
}
