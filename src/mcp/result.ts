// A tool's result as the server sent it, and the channels that it is read through.
import { LIMITS } from "../limits.ts";

export type JsonObject = Record<string, unknown>;

/** Unchecked: a broken server can put anything under any key. */
export type ToolResult = JsonObject;

/** An entry of tools/list, unchecked but for its name. */
export type ToolDefinition = JsonObject & { name: string };

export type Channel = "text" | "structured";

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function blocksOf(result: ToolResult): JsonObject[] {
  return Array.isArray(result.content) ? result.content.filter(isObject) : [];
}

/** The text of a text block or of an embedded text resource. */
export function blockText(block: JsonObject): string | undefined {
  const text = block.type === "resource" && isObject(block.resource) ? block.resource.text : block.text;
  return (block.type === "text" || block.type === "resource") && typeof text === "string" ? text : undefined;
}

export function textsOf(result: ToolResult): string[] {
  return blocksOf(result).flatMap((block) => blockText(block) ?? []);
}

/** Every stage asks for the same few derived forms of a result that can be many megabytes. */
export function oncePerResult<T>(derive: (result: ToolResult) => T): (result: ToolResult) => T {
  const derived = new WeakMap<ToolResult, T>();
  return (result) => {
    if (!derived.has(result)) derived.set(result, derive(result));
    return derived.get(result) as T;
  };
}

export const textOf = oncePerResult((result): string => textsOf(result).join("\n"));

/** structuredContent as compact JSON, or null when there is none. */
export const structuredOf = oncePerResult(({ structuredContent }): string | null =>
  structuredContent === undefined || structuredContent === null ? null : JSON.stringify(structuredContent),
);

/** JSON.parse takes any depth, but JSON.stringify and every recursive walk overflow the stack. */
export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth >= LIMITS.jsonDepth) return true;
  return (Array.isArray(value) ? value : Object.values(value)).some((item) => isTooDeep(item, depth + 1));
}

/** The value of a text that is JSON within the depth limit; otherwise undefined. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

/** The text channel parsed as JSON, or undefined. */
export const textJsonOf = oncePerResult((result): unknown => parseJson(textOf(result)));

export function isReadOnly(tool: ToolDefinition | undefined): boolean {
  return isObject(tool?.annotations) && tool.annotations.readOnlyHint === true;
}

/** The limit that a tool declares for itself to Claude Code. */
export function declaredLimit(tool: ToolDefinition | undefined): number | null {
  const limit = isObject(tool?._meta) ? tool._meta["anthropic/maxResultSizeChars"] : undefined;
  return typeof limit === "number" && limit > 0 ? limit : null;
}
