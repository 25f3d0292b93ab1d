import fc from "fast-check";
import { expect, test } from "vitest";
import { baselineArtifact, isShardArtifact, marker, reportArtifact } from "../../src/github/names.ts";

const shard = { index: 1, count: 2 };

test("any key gives valid names", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", minLength: 1 }), (key) => {
      expect(baselineArtifact(key)).toMatch(/^[a-z0-9._-]+$/);
      expect(marker(key)).toMatch(/^<!-- [^<>\s]+ -->$/);
      expect(isShardArtifact(reportArtifact(key, shard), key)).toBe(true);
    }),
  );
});

test("keys that look alike share no name", () => {
  const keys = ["api", "API", "api-v2", "api/v2", "api v2", "v2", "1-of-2-api", "日本", "中国"];
  const names = keys.flatMap((key) => [baselineArtifact(key), reportArtifact(key), reportArtifact(key, shard)]);
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
  expect(keys.filter((key) => isShardArtifact(reportArtifact("api-v2", shard), key))).toEqual(["api-v2"]);
  expect(keys.filter((key) => marker("api-v2").startsWith(marker(key)))).toEqual(["api-v2"]);
});
