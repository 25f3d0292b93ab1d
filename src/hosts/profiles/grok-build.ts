import { isDeepStrictEqual } from "node:util";
import { textJsonOf } from "../../mcp/result.ts";
import { head, isOver, loadOf } from "../cut.ts";
import type { Profile } from "../profile.ts";
import { numberSetting, type Settings } from "../settings.ts";
import { partsOf, passed, spilled, textThenStructured } from "../shown.ts";
import type { HostCall, View } from "../view.ts";

/** Three names for one limit, strongest first. */
const LIMIT_NAMES = ["GROK_MAX_MCP_OUTPUT_BYTES", "MAX_MCP_OUTPUT_BYTES", "mcp.max_output_bytes"];

function limitOf(settings: Settings): number {
  return LIMIT_NAMES.map((name) => numberSetting(settings, name) ?? 0).find((bytes) => bytes > 0) ?? 20_000;
}

function predict({ result }: HostCall, settings: Settings): View {
  const text = partsOf(result, (block) => (block.type === "resource" ? JSON.stringify(block) : undefined)).join("\n");
  const isMirror = (): boolean => isDeepStrictEqual(textJsonOf(result), result.structuredContent);
  const shown = textThenStructured(text, result, "\n", isMirror);
  const load = loadOf(shown.text, limitOf(settings), "bytes");
  if (!isOver(load)) return passed(shown, load);
  return spilled(shown, load, [head(shown.text, load.limit, "bytes")], { lineWidth: 1_000 });
}

export const grokBuild: Profile = {
  id: "grok-build",
  title: "Grok Build",
  evidence: { kind: "measured", date: "2026-12-25", source: "@xai-official/grok, in print mode" },
  releases: [
    {
      version: "1.0.41",
      summary: "spills past 20,000 bytes; keeps the first 20,000",
      settings: Object.fromEntries(LIMIT_NAMES.map((name) => [name, "threshold"])),
      predict,
    },
  ],
};
