import { readFileSync } from "node:fs";

/** The YAML blocks of a Markdown file that are workflows. */
export function workflowsIn(file) {
  const blocks = [...readFileSync(file, "utf8").matchAll(/^```ya?ml\r?\n(.*?)^```/gms)].map(([, text]) => text);
  return blocks.filter((text) => /^jobs:/m.test(text));
}
