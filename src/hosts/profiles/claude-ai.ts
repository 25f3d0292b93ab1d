import type { Profile } from "../profile.ts";
import { spillsWhole } from "../shown.ts";

export const claudeAi: Profile = {
  id: "claude-ai",
  title: "claude.ai",
  evidence: { kind: "reported", date: "2026-12-25", source: "third-party copies of the connector docs" },
  releases: [
    {
      version: null,
      summary: "spills past about 150,000 chars; keeps nothing",
      settings: {},
      predict: spillsWhole(150_000, "chars"),
    },
  ],
};
