// Token counting against gpt-tokenizer. Each count is a process of its own, so that loading is included.
import { execFileSync } from "node:child_process";
import { createCipheriv } from "node:crypto";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const ROUNDS = 3;
const MB = 1_000_000;

/** The same bytes on every run. */
const noise = (length) =>
  createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(length));

function json(length) {
  const ids = noise(length / 10).toString("hex");
  const record = (_, index) => ({
    id: ids.slice(16 * index, 16 * index + 16),
    name: `project-${index}`,
    owner: ["Ada Okafor", "福井 花", "Наталья Белова"][index % 3],
    notes: ["Quarterly migration of the billing pipeline"],
  });
  return JSON.stringify(Array.from({ length: length / 100 }, record), null, 2).slice(0, length);
}

const TEXTS = {
  JSON: json,
  base64: (length) => noise((length * 3) / 4).toString("base64"),
  "unbroken CJK": (length) =>
    Array.from(new Uint16Array(noise(2 * length).buffer), (n) => String.fromCharCode(0x4e00 + (n % 0x5000))).join(""),
  "one repeated character": (length) => "x".repeat(length),
};
const AGAINST_RIVAL = { JSON: 2_400_000, base64: 1_000_000, "unbroken CJK": 24_000, "one repeated character": 100_000 };
const HUGE = ["JSON", "base64", "one repeated character"];

function countOnce(module, file) {
  const script = `
    const text = (await import("node:fs")).readFileSync(${JSON.stringify(file)}, "utf8");
    const start = performance.now();
    const tokens = (await import(${JSON.stringify(module)})).countTokens(text);
    console.log(JSON.stringify({ tokens, ms: performance.now() - start, mb: process.resourceUsage().maxRSS / 1024 }));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: root }));
}

function fastest(module, file) {
  return Array.from({ length: ROUNDS }, () => countOnce(module, file)).sort((a, b) => a.ms - b.ms)[0];
}

export default async function tokens() {
  const folder = mkdtempSync(join(tmpdir(), "canary-bench-"));
  try {
    const outfile = join(folder, "tokens.mjs");
    await build({
      entryPoints: [join(root, "src/size/tokens.ts")],
      outfile,
      bundle: true,
      platform: "node",
      format: "esm",
    });
    copyFileSync(join(root, "dist/o200k.bin"), join(folder, "o200k.bin"));
    const counter = pathToFileURL(outfile).href;
    const file = join(folder, "text");

    const races = Object.entries(AGAINST_RIVAL).map(([kind, length]) => {
      writeFileSync(file, TEXTS[kind](length));
      const [ours, theirs] = [fastest(counter, file), fastest("gpt-tokenizer/encoding/o200k_base", file)];
      const agree = ours.tokens === theirs.tokens;
      return {
        work: `Tokens of ${length.toLocaleString("en-US")} characters of ${kind}, load included`,
        measured: `${ours.ms.toFixed(0)} ms${agree ? "" : `, but ${ours.tokens} tokens for their ${theirs.tokens}`}`,
        target: `no slower than gpt-tokenizer: ${theirs.ms.toFixed(0)} ms`,
        holds: agree && ours.ms <= theirs.ms,
      };
    });
    const huge = HUGE.map((kind) => {
      writeFileSync(file, TEXTS[kind](50 * MB));
      const { ms, mb } = countOnce(counter, file);
      return {
        work: `Tokens of 50 MB of ${kind}`,
        measured: `${(ms / 1000).toFixed(1)} s, ${mb.toFixed(0)} MB`,
        target: "under 5 s and 500 MB",
        holds: ms < 5000 && mb < 500,
      };
    });
    return [...races, ...huge];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
