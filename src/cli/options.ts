// The flags that several commands share.
import { type Command, InvalidArgumentError, Option } from "commander";
import { FAIL_ON, type FailOn } from "../policy/policy.ts";
import { FORMATS, type Format } from "../report/formats.ts";
import { suggest } from "../spelling.ts";

export const DEFAULT_BASELINE = ".mcp-canary/baseline.json";

export interface OutputFlags {
  format: Format;
  out?: string;
}

export interface JudgingFlags extends OutputFlags {
  baseline?: string;
  update?: boolean;
  failOn: FailOn;
}

/** The first value is the default. */
export function choice(flags: string, description: string, values: readonly string[]): Option {
  const parse = (typed: string): string => {
    if (values.includes(typed)) return typed;
    throw new InvalidArgumentError(suggest(typed, values));
  };
  return new Option(flags, description).choices(values).argParser(parse).default(values[0]);
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function withOutputFlags(command: Command): Command {
  return command
    .addOption(choice("--format <format>", "what goes to stdout", FORMATS))
    .option("--out <dir>", "also write report.json, report.md, report.html and junit.xml");
}

export function withJudgingFlags(command: Command): Command {
  command
    .option("--baseline <file>", `the baseline to compare with (default: ${DEFAULT_BASELINE})`)
    .option("--update", "store this run as the accepted baseline")
    .addOption(choice("--fail-on <level>", "the least severity that fails", FAIL_ON));
  return withOutputFlags(command);
}
