import { distance } from "fastest-levenshtein";
import { digest } from "../digest.ts";
import type { CatalogMeasure, ToolMeasure } from "../snapshot/measure-schema.ts";
import { capitalised, code, counted, listed, number, sentences } from "../wording.ts";
import { movePhrase } from "./growth.ts";
import { type Change, schemaChanges } from "./schema-changes.ts";
import type { Draft, ServerScope } from "./scope.ts";
import { movesOf } from "./tolerance.ts";

type Wording = Omit<Draft, "kind">;

const MOST_CHANGES = 6;
const BREAKS =
  "Prompts, scripts and allow-lists that use the old form will fail. Keep it working, or accept the change.";
const NO_DESCRIPTION = digest(["", undefined]);

function optOut(limit: number): string {
  return `it declares \`anthropic/maxResultSizeChars\` of ${number(limit)}, so it has opted out of Claude Code's ceiling for results`;
}

function toolChanges(old: ToolMeasure, tool: ToolMeasure): Change[] {
  const mild = (text: string): Change => ({ text, breaks: false });
  const changes = schemaChanges(old.input, tool.input, "input");
  if (old.output && tool.output) changes.push(...schemaChanges(old.output, tool.output, "output"));
  else if (old.output) changes.push({ text: "the output schema was removed", breaks: true });
  else if (tool.output) changes.push(mild("it now has an output schema"));
  if (old.description !== tool.description) changes.push(mild("the description or title changed"));
  for (const hint of Object.keys({ ...old.annotations, ...tool.annotations })) {
    const value = tool.annotations[hint];
    const fate = value === undefined ? "was removed" : /^(true|false)$/.test(value) ? `is now ${value}` : "changed";
    if (old.annotations[hint] !== value) changes.push(mild(`the annotation ${code(hint)} ${fate}`));
  }
  if (old.declaredLimit !== tool.declaredLimit) {
    changes.push(
      mild(tool.declaredLimit ? optOut(tool.declaredLimit) : "it no longer declares `anthropic/maxResultSizeChars`"),
    );
  }
  return changes;
}

/** 0 for unrelated tools. Each sign of being the same tool adds to it. */
function likeness(old: ToolMeasure, tool: ToolMeasure): number {
  const [oldPaths, paths] = [old, tool].map(({ input }) => input.map(({ path }) => path).join());
  const words = (name: string): string =>
    name
      .replace(/([a-z])([A-Z])/g, "$1_$2")
      .toLowerCase()
      .split(/[^a-z\d]+/)
      .sort()
      .join("");
  const [a, b] = [words(old.name.slice(0, 200)), words(tool.name.slice(0, 200))];
  const byName =
    tool.name.includes(old.name) || old.name.includes(tool.name)
      ? 1
      : 1 - distance(a, b) / Math.max(1, a.length, b.length);
  const sameWords = old.description === tool.description && old.description !== NO_DESCRIPTION;
  return byName + (sameWords ? 1 : 0) + (oldPaths === paths ? (paths === "" ? 0.2 : 0.6) : 0);
}

function comingsAndGoings(server: string, removed: ToolMeasure[], added: ToolMeasure[]): Wording[] {
  const pairs = removed.flatMap((old) => added.map((tool) => ({ old, tool, score: likeness(old, tool) })));
  const heirs = new Map<ToolMeasure, ToolMeasure>();
  const fresh = new Set(added);
  for (const { old, tool } of pairs.filter(({ score }) => score >= 0.95).sort((a, b) => b.score - a.score)) {
    if (!heirs.has(old) && fresh.delete(tool)) heirs.set(old, tool);
  }
  const gone = removed.map((old): Wording => {
    const heir = heirs.get(old);
    const title = `The tool ${code(old.name)} was ${heir ? `probably renamed to ${code(heir.name)}` : "removed"}`;
    return {
      check: `removed ${old.name}`,
      tool: old.name,
      title,
      detail: heir && told(toolChanges(old, heir)),
      remedy: BREAKS,
    };
  });
  if (fresh.size === 0) return gone;
  const tools = [...fresh];
  const detail = sentences(
    `Added: ${listed(
      tools.map(({ name, tokens }) => `${code(name)} (${counted(tokens, "token")})`),
      10,
    )}.`,
    ...tools
      .flatMap(({ name, declaredLimit }) => (declaredLimit ? [`${code(name)}: ${optOut(declaredLimit)}.`] : []))
      .slice(0, 3),
  );
  const title = `${code(server)} has ${counted(tools.length, "new tool")}`;
  return [
    ...gone,
    { check: "added", tool: tools.length === 1 ? tools[0]?.name : null, title, detail, severity: "notice" },
  ];
}

function told(changes: Change[]): string {
  const more = changes.length - MOST_CHANGES;
  const texts = changes.slice(0, MOST_CHANGES).map(({ text }) => `${capitalised(text)}.`);
  return sentences(...texts, more > 0 && `There ${more === 1 ? "is" : "are"} ${counted(more, "more change")}.`);
}

function alterations(pairs: [ToolMeasure, ToolMeasure][]): Wording[] {
  const drafts: Wording[] = [];
  // An SDK upgrade changes every tool in the same way, which is one cause.
  const mild = new Map<string, string[]>();
  for (const [old, tool] of pairs) {
    const changes = toolChanges(old, tool).sort(
      (a, b) =>
        Number(b.breaks) - Number(a.breaks) || Number(/opted out/.test(b.text)) - Number(/opted out/.test(a.text)),
    );
    const detail = told(changes);
    if (changes[0]?.breaks) {
      const title = `The tool ${code(tool.name)} changed in a way that breaks callers`;
      drafts.push({ check: `changed ${tool.name}`, tool: tool.name, title, detail, remedy: BREAKS });
    } else if (changes[0]) mild.set(detail, [...(mild.get(detail) ?? []), tool.name]);
  }
  for (const [detail, names] of mild) {
    const title = `The ${names.length === 1 ? "tool" : "tools"} ${listed(names.map(code))} changed`;
    drafts.push({
      check: `changed ${names[0]}`,
      tool: names.length === 1 ? names[0] : null,
      title,
      detail,
      severity: "notice",
    });
  }
  return drafts;
}

function overall({ server, outline }: ServerScope, before: CatalogMeasure, now: CatalogMeasure): Wording[] {
  const name = code(server.name);
  const [move] = movesOf(before.size, now.size, outline.tolerance);
  const changes = {
    instructions:
      before.instructions !== now.instructions &&
      `The instructions of ${name} ${now.instructions ? "changed" : "were removed"}`,
    size: move && `The catalog of ${name} ${movePhrase(move)}`,
  };
  return Object.entries(changes).flatMap(([check, title]) =>
    title ? [{ check, title, severity: "notice" as const }] : [],
  );
}

export function judgeCatalog(scope: ServerScope): Draft[] {
  const [before, now] = [scope.entry?.catalog, scope.server.catalog];
  if (!before || !now) return [];
  const [old, tools] = [before, now].map((catalog) => new Map(catalog.tools.map((tool) => [tool.name, tool])));
  const removed = before.tools.filter(({ name }) => !tools?.has(name));
  const added = now.tools.filter(({ name }) => !old?.has(name));
  const kept = [...(tools?.values() ?? [])].flatMap((tool): [ToolMeasure, ToolMeasure][] => {
    const earlier = old?.get(tool.name);
    return earlier ? [[earlier, tool]] : [];
  });
  const wordings = [
    ...comingsAndGoings(scope.server.name, removed, added),
    ...alterations(kept),
    ...overall(scope, before, now),
  ];
  return wordings.map((wording) => ({ ...wording, kind: "catalog", needsBaseline: true }));
}
