// Packs js-tiktoken's o200k_base as the hash table that src/size/vocabulary.ts describes and reads.
import o200k from "js-tiktoken/ranks/o200k_base";

const FILTER_BITS = 21;
const BUCKET_BITS = 16;

const hashOf = (token) => token.reduce((hash, byte) => Math.imul(hash + byte + 1, 0x9e3779b1), 0);

export function packVocabulary() {
  const filter = Buffer.alloc(2 ** FILTER_BITS / 8);
  const buckets = Array.from({ length: 2 ** BUCKET_BITS }, () => []);
  for (const line of o200k.bpe_ranks.split("\n").filter(Boolean)) {
    const [, firstRank, ...tokens] = line.split(" ");
    tokens.forEach((base64, index) => {
      const token = Buffer.from(base64, "base64");
      const rank = Number(firstRank) + index;
      const bit = hashOf(token) >>> (32 - FILTER_BITS);
      filter[bit >> 3] |= 1 << (bit & 7);
      buckets[bit >> (FILTER_BITS - BUCKET_BITS)].push(
        token.length,
        ...token,
        rank & 255,
        (rank >> 8) & 255,
        rank >> 16,
      );
    });
  }
  const offsets = Buffer.alloc(4 * (buckets.length + 1));
  let offset = filter.length + offsets.length;
  for (const [index, bucket] of [...buckets, []].entries()) {
    offsets.writeUInt32LE(offset, 4 * index);
    offset += bucket.length;
  }
  return Buffer.concat([filter, offsets, Buffer.from(buckets.flat())]);
}
