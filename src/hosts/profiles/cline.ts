import { structuredOf, textOf } from "../../mcp/result.ts";
import { clipLines, ends, isOver, loadOf } from "../cut.ts";
import type { Profile } from "../profile.ts";
import { numberSetting, type Settings } from "../settings.ts";
import { passed, reindented, type Shown, truncated } from "../shown.ts";
import type { HostCall, View } from "../view.ts";

const MAX_CHARS = "CLINE_MESSAGE_BUILDER_MAX_TOOL_RESULT_CHARS";
const NOTICE_CHARS = 32;
const LINE_WIDTH = 2_000;

function predict({ result }: HostCall, settings: Settings): View {
  const structured = structuredOf(result);
  const channel = structured === null ? "text" : textOf(result) === "" ? "structured" : "both";
  const shown: Shown = { text: JSON.stringify(result), channel };
  const load = loadOf(shown.text, numberSetting(settings, MAX_CHARS) ?? 8_000, "chars");
  if (!isOver(load)) return passed(shown, load);
  // The whole is held in memory as YAML, one field to a line, where no shell can get at it.
  const file = (): string => clipLines(`${textOf(result)}\n${reindented(structured ?? "", 2)}`, LINE_WIDTH);
  return { ...truncated(shown, load, ends(shown.text, load.limit - NOTICE_CHARS, "chars")), action: "spilled", file };
}

export const cline: Profile = {
  id: "cline",
  title: "Cline",
  evidence: { kind: "measured", date: "2026-12-25", source: "the cline CLI; its editor extension was not measured" },
  releases: [
    {
      version: "3.0.76",
      summary: "sends the whole result as JSON; spills past 8,000 chars of that; keeps both ends",
      settings: { [MAX_CHARS]: "count" },
      predict,
    },
  ],
};
