import * as z from "zod";
import { suiteFileSchema } from "./schema.ts";

/** For editors. scripts/bundle.mjs writes it to dist/suite.schema.json. */
export function suiteJsonSchema(): string {
  const schema = z.toJSONSchema(suiteFileSchema, { io: "input", target: "draft-7", reused: "ref" });
  return `${JSON.stringify({ title: "mcp-canary suite", ...schema })}\n`;
}
