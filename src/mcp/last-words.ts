import { stripVTControlCharacters } from "node:util";

export const LAST_WORDS_BYTES = 16 * 1024;

/** Stack frames, carets, and what runtimes and package managers sign off with. */
const BOILERPLATE =
  /^(at |File "|Traceback |goroutine \d|Node\.js v|throw |exit status \d|note: run with|[^\p{L}]*$)|^npm (warn|notice|(error|ERR!)( *$| code | A complete log| Log files| Note that| tarball, folder))/iu;

/** Most telling first. */
const SIGNS = [
  /^[\w.$]*(Error|Exception)\b( \[\w+\])?:/,
  /^(panic|fatal)\b|panicked at/i,
  /\b(error|fatal|failed|cannot|missing|required|invalid|denied|not found|not set)\b/i,
];

/** The line of a process's output that best says why it stopped. */
export function lastWords(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => !BOILERPLATE.test(line));
  // npm gives the cause first and advice after it; a program's own last complaint is the one that ended it.
  const fromNpm = lines.find((line) => /^npm (error|ERR!)/.test(line));
  const [named, ...vaguer] = SIGNS.map((sign) => lines.findLast((line) => sign.test(line)));
  return named ?? fromNpm ?? vaguer.find((line) => line !== undefined) ?? lines.at(-1) ?? "";
}
