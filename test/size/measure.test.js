import { expect, test } from "vitest";
import { measure } from "../../src/size/measure.ts";

test.each([
  ["", { chars: 0, bytes: 0, tokens: 0, lines: 0, longestLine: 0 }],
  ["\n", { chars: 1, bytes: 1, tokens: 1, lines: 2, longestLine: 0 }],
  ["hello world", { chars: 11, bytes: 11, tokens: 2, lines: 1, longestLine: 11 }],
  ["a\r\n日本😀\n", { chars: 8, bytes: 14, tokens: 5, lines: 3, longestLine: 4 }],
])("measures %j", (text, size) => {
  expect(measure(text)).toEqual(size);
});
