import * as z from "zod";
import { name, text, wholeNumber } from "./scalars.ts";

const tokens = wholeNumber(1).optional();

export const ceilingSchema = z.strictObject({
  tokens: wholeNumber().optional(),
  chars: wholeNumber().optional(),
  bytes: wholeNumber().optional(),
  lines: wholeNumber().optional(),
});

const context = z.strictObject({
  clear: z
    .strictObject({
      trigger: tokens,
      keep: wholeNumber().optional(),
      clear_at_least: wholeNumber().optional(),
      exclude_tools: z.array(name).optional(),
    })
    .optional(),
  compact: z.strictObject({ trigger: tokens }).optional(),
  window: tokens,
});

export const hostMapSchema = z.strictObject({
  host: name.optional().describe("A host's id, or id@version"),
  name: name.optional(),
  settings: z.record(z.string(), z.unknown()).optional().describe("The host's own setting names"),
  limit: ceilingSchema.optional(),
  keep: z.enum(["head", "tail", "ends", "nothing"]).optional(),
  command: text.optional(),
  args: z.array(text).optional(),
  env: z.record(z.string(), text).optional(),
  api: z.enum(["anthropic", "chat", "responses", "gemini"]).optional(),
  model: z.strictObject({ name, key: text, url: text.optional() }).optional(),
  context: context.optional(),
});

export const hostsSchema = z.array(z.union([z.string(), hostMapSchema]));
