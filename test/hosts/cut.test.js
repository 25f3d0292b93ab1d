import fc from "fast-check";
import { expect, test } from "vitest";
import { GAP, head, sizeIn, tail } from "../../src/hosts/cut.ts";
import { PROFILES } from "../../src/hosts/profiles/index.ts";
import { hostOf, TOOL, textResult } from "./cases.js";

const SEEDED = { seed: 20261225, numRuns: 150 };
const piece = fc.string({ unit: fc.constantFrom("a", " ", "\n", '"', "é", "漢", "😀"), minLength: 1, maxLength: 30 });
const text = (most) => fc.tuple(piece, fc.nat(most)).map(([unit, times]) => unit.repeat(times));
const unit = fc.constantFrom("chars", "bytes", "lines");

test("a head or tail is the longest that fits, and splits no character", () => {
  const holds = (whole, amount, counted) => {
    const [start, end] = [head, tail].map((cut) => whole.slice(...cut(whole, amount, counted)));
    const points = [...whole];
    const longer = [points.slice(0, [...start].length + 1), points.slice(-[...end].length - 1)];
    for (const [index, part] of [start, end].entries()) {
      expect(part.isWellFormed()).toBe(true);
      expect(sizeIn(counted, part)).toBeLessThanOrEqual(amount);
      if (part !== whole) expect(sizeIn(counted, longer[index].join(""))).toBeGreaterThan(amount);
    }
  };
  fc.assert(fc.property(text(300), fc.integer({ min: 1, max: 3000 }), unit, holds), SEEDED);
});

test("a limit of the user's own keeps what it says, within every unit", () => {
  const amount = fc.integer({ min: 2, max: 400 });
  const limits = fc.record(
    { chars: amount, bytes: amount, lines: amount, tokens: amount },
    { requiredKeys: ["bytes"] },
  );
  const holds = (whole, limit, keep) => {
    const view = hostOf({ limit, keep }).predict({ tool: TOOL, result: textResult(whole) });
    const fits = Object.entries(limit).every(([counted, most]) => sizeIn(counted, whole) <= most);
    expect(view.action).toBe(fits ? "passed" : "truncated");
    if (fits) return;
    if (keep === "nothing") expect(view.inline).toBe("");
    if (keep === "head") expect(whole.startsWith(view.inline)).toBe(true);
    if (keep === "tail") expect(whole.endsWith(view.inline)).toBe(true);
    const kept = view.inline.replace(GAP, "");
    for (const counted of ["chars", "bytes", "lines"]) {
      expect(sizeIn(counted, kept)).toBeLessThanOrEqual(limit[counted] ?? Infinity);
    }
  };
  fc.assert(fc.property(text(60), limits, fc.constantFrom("head", "tail", "ends", "nothing"), holds), SEEDED);
});

test("every profile's action, load and kept parts tell one story", () => {
  const hosts = [...PROFILES.map(({ id }) => hostOf(id)), hostOf("opencode@2"), hostOf("codex", { model: "gpt-5.5" })];
  const holds = (texts, isError) => {
    for (const host of hosts) {
      const view = host.predict({ tool: TOOL, result: { ...textResult(...texts), isError } });
      const edges = view.kept.flat();
      const share = view.kept.reduce((sum, [from, to]) => sum + to - from, 0);
      expect(edges).toEqual(edges.toSorted((left, right) => left - right).filter((edge) => edge >= 0 && edge <= 1));
      expect(view.action !== "passed").toBe(view.load !== null && view.load.used > view.load.limit);
      expect(share === 1).toBe(view.action === "passed");
      expect(view.file !== undefined).toBe(view.action === "spilled");
      expect(view.inline.isWellFormed()).toBe(true);
    }
  };
  const blocks = fc.array(text(9000), { minLength: 1, maxLength: 3 });
  fc.assert(fc.property(blocks, fc.boolean(), holds), { ...SEEDED, numRuns: 40 });
});
