import type { Profile } from "../profile.ts";
import { claudeAi } from "./claude-ai.ts";
import { claudeCode } from "./claude-code.ts";
import { cline } from "./cline.ts";
import { codex } from "./codex.ts";
import { copilotCli } from "./copilot-cli.ts";
import { cursor } from "./cursor.ts";
import { geminiCli } from "./gemini-cli.ts";
import { grokBuild } from "./grok-build.ts";
import { openaiAgents } from "./openai-agents.ts";
import { opencode } from "./opencode.ts";
import { vscode } from "./vscode.ts";

export const PROFILES: readonly Profile[] = [
  claudeCode,
  codex,
  geminiCli,
  opencode,
  grokBuild,
  copilotCli,
  cline,
  openaiAgents,
  vscode,
  cursor,
  claudeAi,
];
