import { expect, test } from "vitest";
import { lastWords } from "../../src/mcp/last-words.ts";

test.each([
  [
    "node:internal/x:1\n  throw err;\n  ^\n\nError: Cannot find module 'a'\n    at b (c:1:2) {\n  code: 'MODULE_NOT_FOUND'\n}\n\nNode.js v20.1.0\n",
    "Error: Cannot find module 'a'",
  ],
  [
    "Traceback (most recent call last):\n  File \"s.py\", line 1\n    raise KeyError(k)\nKeyError: 'TOKEN'\n",
    "KeyError: 'TOKEN'",
  ],
  ["panic: nil map\n\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:9 +0x1d\nexit status 2\n", "panic: nil map"],
  [
    "npm error code E404\nnpm error 404 Not Found - GET /nope\nnpm error 404\nnpm error A complete log of this run is in: x\n",
    "npm error 404 Not Found - GET /nope",
  ],
  ["\u001b[31mAPI_KEY is required\u001b[0m\r\nShutting down\r\n", "API_KEY is required"],
  ["starting\nbye\n", "bye"],
  ["", ""],
])("the last words are the telling line (%#)", (output, words) => {
  expect(lastWords(output)).toBe(words);
});
