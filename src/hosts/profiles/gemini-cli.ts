import { blocksOf, blockText, type JsonObject } from "../../mcp/result.ts";
import { head, heaviest, isOver, loadOf, type Range, sizeIn, tail } from "../cut.ts";
import type { Profile } from "../profile.ts";
import { numberSetting, type Settings } from "../settings.ts";
import { asText, partsOf, passed, spilled } from "../shown.ts";
import type { HostCall, View } from "../view.ts";

const THRESHOLD = "tools.truncateToolOutputThreshold";
const DEFAULT_CHARS = 40_000;
const HEAD_SHARE = 0.2;
/** A constant of the program, which no setting lifts. */
const STORED_BYTES = 65_536;
/** The notice at each of the two cuts, which holds a path and so varies a little. */
const NOTICE_BYTES = { threshold: 290, stored: 230 };

function describe(block: JsonObject): string | undefined {
  if (block.type === "resource_link") return `Resource Link: ${block.title ?? block.name} at ${block.uri}`;
  const text = blockText(block);
  return text === undefined ? undefined : `<untrusted_context>\n${text}\n</untrusted_context>`;
}

/** As much of the ranges, from their start, as fits. */
function firstBytes(text: string, ranges: Range[], bytes: number): Range[] {
  let room = bytes;
  return ranges.map(([from, to]) => {
    const part = text.slice(from, to);
    const [, length] = head(part, room, "bytes");
    room -= sizeIn("bytes", part);
    return [from, from + length];
  });
}

function predict({ result }: HostCall, settings: Settings): View {
  const shown = asText(partsOf(result, describe).join("\n"));
  if (result.isError === true) return passed(shown, null);
  const { text } = shown;
  const threshold = numberSetting(settings, THRESHOLD) ?? DEFAULT_CHARS;
  const stored = loadOf(text, STORED_BYTES, "bytes");
  const single = threshold > 0 && blocksOf(result).length === 1 ? loadOf(text, threshold, "chars") : null;
  const load = heaviest(stored, single ?? stored);
  if (!isOver(load)) return passed(shown, load);

  const spill = { lineWidth: 2_000 };
  const room = STORED_BYTES - NOTICE_BYTES.stored;
  if (!single || !isOver(single)) return spilled(shown, load, [head(text, room, "bytes")], spill);
  const headChars = Math.floor(threshold * HEAD_SHARE);
  const ranges = [head(text, headChars, "chars"), tail(text, threshold - headChars, "chars")];
  const bytes = ranges.reduce((sum, range) => sum + sizeIn("bytes", text.slice(...range)), NOTICE_BYTES.threshold);
  // The second cap takes the end off what the first one left.
  const kept = bytes > STORED_BYTES ? firstBytes(text, ranges, room - NOTICE_BYTES.threshold) : ranges;
  return spilled(shown, load, kept, spill);
}

export const geminiCli: Profile = {
  id: "gemini-cli",
  title: "Gemini CLI",
  evidence: { kind: "measured", date: "2026-12-25", source: "@google/gemini-cli, as gemini-2.5-pro" },
  releases: [
    {
      version: "0.72.0",
      summary: "spills past 40,000 chars and keeps both ends; then keeps the first 65,536 bytes",
      settings: { [THRESHOLD]: "threshold" },
      predict,
    },
  ],
};
