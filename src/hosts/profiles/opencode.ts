import { type ToolResult, textsOf } from "../../mcp/result.ts";
import { head, heaviest, isOver, loadOf } from "../cut.ts";
import type { Profile } from "../profile.ts";
import { numberSetting, type Settings } from "../settings.ts";
import {
  asStructured,
  asText,
  partsOf,
  passed,
  reindented,
  type Shown,
  spilled,
  textElseStructured,
} from "../shown.ts";
import type { HostCall, View } from "../view.ts";

const LIMIT_SETTINGS = { "tool_output.max_bytes": "count", "tool_output.max_lines": "count" } as const;

/** Only whole lines are kept, so one long line leaves nothing. */
function capped(shown: Shown, settings: Settings): View {
  const { text } = shown;
  const bytes = loadOf(text, numberSetting(settings, "tool_output.max_bytes") ?? 51_200, "bytes");
  const lines = loadOf(text, numberSetting(settings, "tool_output.max_lines") ?? 2_000, "lines");
  const load = heaviest(bytes, lines);
  if (!isOver(load)) return passed(shown, load);
  const [, withinBytes] = head(text, bytes.limit, "bytes");
  const [, withinBoth] = head(text.slice(0, withinBytes), lines.limit, "lines");
  return spilled(shown, load, [[0, text.lastIndexOf("\n", withinBoth)]], { lineWidth: 2_000 });
}

function directView(result: ToolResult, text: string, settings: Settings): View {
  return result.isError === true ? passed(asText(text), null) : capped(textElseStructured(text, result), settings);
}

function codeMode(settings: Settings): boolean {
  return settings.codemode !== false;
}

function predictSecond({ result }: HostCall, settings: Settings): View {
  const text = partsOf(result, (block) => (block.type === "resource_link" ? String(block.uri) : undefined)).join("\n");
  if (!codeMode(settings)) return directView(result, text, settings);
  if (result.isError === true) return capped(asText(text), settings);
  const returned = asStructured(result) ?? asText(text);
  return capped({ ...returned, text: reindented(returned.text, 2) }, settings);
}

export const opencode: Profile = {
  id: "opencode",
  title: "OpenCode",
  evidence: { kind: "measured", date: "2026-12-25", source: "opencode-ai and @opencode/cli, with opencode run" },
  releases: [
    {
      version: "1.19.5",
      summary: "spills past 51,200 bytes or 2,000 lines; keeps the first whole lines",
      settings: LIMIT_SETTINGS,
      predict: ({ result }, settings) => directView(result, textsOf(result).join("\n\n"), settings),
    },
    {
      version: "2.2.5",
      summary: "as 1.x, after code mode has pretty-printed JSON",
      settings: { ...LIMIT_SETTINGS, codemode: "flag" },
      codeMode,
      predict: predictSecond,
    },
  ],
};
