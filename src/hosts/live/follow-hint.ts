// After a spill, the scripted model goes for each missing needle with the host's own read, search and shell tools.
// It is told where in the file to look, since the question is what the tools can get back, not what a model would try.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import type { ToolResult } from "../../mcp/result.ts";
import { GAP } from "../cut.ts";
import type { Launch, ToolUse } from "../launch.ts";
import { fold, type Needle } from "../reach.ts";
import type { Conversation } from "./conversation.ts";

/** Under every host's limit on the output of its own tools. */
const PAGE_BYTES = 7_000;
/** A line, or 500 characters of it, ending at no escape. */
const PIECE = /(?:\\+u[0-9a-fA-F]{4}|\\+[^\n]?|[^\n\\]){1,500}\n?|\n/gu;
const LINE_NUMBER = /(?<=^|\\n) *\d+(?:→|\t|: ?|\. ?| \| ?)/gm;
const SLICE_SCRIPT = `const [file, from, to] = process.argv.slice(2);
process.stdout.write(require("node:fs").readFileSync(file).subarray(Number(from), Number(to)));`;

export interface Pointer {
  path: string;
  /** Empty when there is no such file. */
  content(): string;
}

export interface Recovered {
  file: string;
  shell: string;
  hintFailed: boolean;
}

interface Piece {
  line: number;
  /** Byte offsets. */
  from: number;
  to: number;
}

/** Only a path in the host's scratch home counts: a server's text can name any other. */
export function pointerIn(output: string, home: string, result: ToolResult, memory: Launch["memory"]): Pointer | null {
  const named = memory?.name.exec(output)?.[0];
  if (memory && named) return { path: named, content: () => memory.content(result) };
  for (const rest of output.split(home).slice(1)) {
    const path = resolve(home + (/^[\w./\\%@~+-]*\w/.exec(rest)?.[0] ?? ""));
    // Images, audio and blobs are saved too, and are no part of the text.
    if (!path.startsWith(home + sep) || !/(\.txt|\.json|\.md|\.log|[/\\][^./\\]+)$/.test(path)) continue;
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isDirectory()) return { path, content: () => (found ? readFileSync(path, "utf8") : "") };
  }
  return null;
}

/** Finds the pieces of a text that hold a needle. */
function locator(text: string): (needle: Needle) => Piece[] {
  const pieces: (Piece & { start: number; end: number })[] = [];
  let [folded, line, from] = ["", 1, 0];
  for (const [piece] of text.matchAll(PIECE)) {
    const start = folded.length;
    folded += fold(piece);
    const to = from + Buffer.byteLength(piece);
    pieces.push({ line, from, to, start, end: folded.length });
    from = to;
    if (piece.endsWith("\n")) line++;
  }
  return ({ forms }) => {
    const form = forms.find((each) => folded.includes(each));
    const at = form === undefined ? Infinity : folded.indexOf(form);
    return pieces.filter(({ start, end }) => end > at && start < at + (form?.length ?? 0));
  };
}

/** Runs of pieces that each fit one call of a tool, as their first and last. */
function pagesOf(pieces: Piece[]): [Piece, Piece][] {
  const pages: [Piece, Piece][] = [];
  for (const piece of pieces) {
    const page = pages.at(-1);
    if (page && piece.to - page[0].from <= PAGE_BYTES) page[1] = piece;
    else pages.push([piece, piece]);
  }
  return pages;
}

function reads(launch: Launch, { path }: Pointer, pages: [Piece, Piece][]): (ToolUse | undefined)[] {
  let next = 1;
  return pages.map(([first, last]) => {
    const from = Math.max(next, first.line);
    next = last.line + 1;
    return from < next ? launch.read?.(path, from, next - from) : undefined;
  });
}

/** Holds none of the server's punctuation, and never spells the needle, as a tool may repeat the pattern. */
function searchPattern({ hint }: Needle): string {
  const words = hint.match(/[A-Za-z0-9]+/g)?.join(".{1,40}") ?? "";
  return `.{0,200}${words.replace(/^./, "[$&]")}.{0,200}`;
}

function shellCommand(home: string, path: string, [first, last]: [Piece, Piece]): string {
  const script = join(home, "project", "slice.cjs");
  writeFileSync(script, SLICE_SCRIPT);
  return `node slice.cjs "${path}" ${first.from} ${last.to}`;
}

export interface Hunt {
  conversation: Conversation;
  launch: Launch;
  pointer: Pointer;
  /** What the model was handed. */
  output: string;
  /** What the host was expected to save. */
  expected: string;
}

export async function followHint(hunt: Hunt, needles: Needle[]): Promise<Recovered> {
  const { conversation, launch, pointer, output, expected } = hunt;
  const got: Recovered = { file: "", shell: "", hintFailed: false };
  const has = (text: string, { forms }: Needle): boolean => forms.some((form) => fold(text).includes(form));
  // Hosts stop a model that repeats itself.
  const answers = new Map<string, string>();
  const useOnce = async (use: ToolUse): Promise<string> => {
    const key = JSON.stringify(use);
    answers.set(key, answers.get(key) ?? (await conversation.use(use)));
    return answers.get(key) ?? "";
  };
  const attempt = async (reach: "file" | "shell", uses: (ToolUse | undefined)[]): Promise<void> => {
    const outputs: string[] = [];
    for (const use of uses) if (use) outputs.push(await useOnce(use));
    got[reach] += [outputs.join("\n"), outputs.join("\n").replace(LINE_NUMBER, ""), ""].join(GAP);
  };
  const locate = locator(pointer.content());
  for (const needle of needles) {
    const pages = pagesOf(locate(needle));
    if (pages.length === 0) {
      got.hintFailed ||= has(expected, needle);
      continue;
    }
    if (!has(got.file, needle)) await attempt("file", reads(launch, pointer, pages));
    if (!has(got.file, needle)) await attempt("file", [launch.search?.(pointer.path, searchPattern(needle))]);
    if (has(got.file, needle)) continue;
    const commands = pages.map((page) => launch.shell?.(shellCommand(conversation.home, pointer.path, page)));
    await attempt("shell", commands);
    const isHinted = commands.some((use) => use && output.includes(use.name));
    got.hintFailed ||= !(isHinted && has(got.shell, needle));
  }
  return got;
}
