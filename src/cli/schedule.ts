import type { Command } from "commander";
import { FORMATS, type Format } from "../report/formats.ts";
import { choice, DEFAULT_BASELINE, notEmpty, type OutputFlags, withOutputFlags } from "./options.ts";

export interface ScheduleFlags extends OutputFlags {
  cron: string;
  timezone?: string;
  baseline: string;
  now?: boolean;
  live?: boolean;
  notify?: string;
  notifyFormat: Format;
}

export function declareSchedule(program: Command): void {
  const command = program
    .command("schedule")
    .description("run on a schedule outside GitHub")
    .argument("[suite]", "a YAML file, or a folder of them", "canaries")
    .requiredOption("--cron <expression>", 'when to run, such as "17 3 * * *"')
    .option("--timezone <name>", "an IANA name, such as Europe/Berlin (default: this machine's)")
    .option("--baseline <file>", "where the values are kept", notEmpty, DEFAULT_BASELINE)
    .option("--now", "also run once at the start")
    .option("--live", "ask the real host programs instead of their profiles")
    .option("--notify <command>", "a shell command that gets the report on stdin when the findings change")
    .addOption(choice("--notify-format <format>", "what the command gets", FORMATS).default("json"));
  withOutputFlags(command).action(async (suite: string, flags: ScheduleFlags) => {
    await (await import("./scheduler.ts")).runOnSchedule(suite, flags);
  });
}
