// The nightly rules on a machine of your own: a baseline file instead of artifacts, a command instead of an issue.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import cron from "node-cron";
import { readBaseline } from "../baseline/file.ts";
import { digest } from "../digest.ts";
import { messageOf, UsageError } from "../errors.ts";
import { faultId } from "../judge/finding.ts";
import { prepareRun, takeSnapshot } from "../pipeline.ts";
import { runToEnd } from "../process.ts";
import { render } from "../report/formats.ts";
import type { Report } from "../report/schema.ts";
import { judgeAgainstFile } from "./local-run.ts";
import { log, printReport } from "./output.ts";
import type { ScheduleFlags } from "./schedule.ts";

const NOTIFY_TIMEOUT_MS = 120_000;
const SHELL = process.platform === "win32" ? ["cmd", "/d", "/s", "/c"] : ["sh", "-c"];

function checkTimes({ cron: expression, timezone }: ScheduleFlags): void {
  if (!cron.validate(expression)) {
    throw new UsageError(`"${expression}" is not a cron expression. Give five fields in quotes, such as "17 3 * * *".`);
  }
  try {
    new Intl.DateTimeFormat("en", { timeZone: timezone });
  } catch {
    throw new UsageError(`"${timezone}" is not a time zone. Give an IANA name, such as Europe/Berlin.`);
  }
}

/** Leaves out the numbers, so that a size which keeps moving is no news. */
function alarmsOf(findings: Report["findings"]): string {
  const alarms = findings.filter(({ severity }) => severity !== "notice");
  return digest(
    alarms.map((alarm) => [alarm.server, alarm.canary, alarm.step, alarm.severity, faultId(alarm)].join()).sort(),
  );
}

async function notify(command: string, report: Report, { baseline, notifyFormat }: ScheduleFlags): Promise<void> {
  // Kept on disk, so that a restart does not announce the same findings again.
  const memory = `${baseline}.notified`;
  const alarms = alarmsOf(report.findings);
  if (alarms === (existsSync(memory) ? readFileSync(memory, "utf8") : alarmsOf([]))) return;
  const env = { ...(process.env as Record<string, string>), MCP_CANARY_VERDICT: report.verdict };
  const input = await render(report, notifyFormat);
  const { status, stdout, stderr } = await runToEnd([...SHELL, command], { env, input, timeoutMs: NOTIFY_TIMEOUT_MS });
  for (const line of `${stdout}${stderr}`.split("\n").filter(Boolean).slice(-20)) log(`notify: ${line}`);
  if (status === 0) writeFileSync(memory, alarms);
  else
    log(
      `The --notify command ${status === null ? "did not finish" : `exited with status ${status}`}. The next run will try it again.`,
    );
}

async function runOnce(suite: string, flags: ScheduleFlags): Promise<void> {
  const policy = { kind: "schedule", accept: false, failOn: "error" } as const;
  const report = await judgeAgainstFile(flags.baseline, policy, () => takeSnapshot({ suite, live: flags.live, log }));
  await printReport(report, flags);
  log(`${report.run.time}: ${report.verdict}`);
  if (flags.notify !== undefined) await notify(flags.notify, report, flags);
}

export async function runOnSchedule(suite: string, flags: ScheduleFlags): Promise<void> {
  // What would fail every night fails now, while somebody is watching.
  checkTimes(flags);
  prepareRun({ suite, live: flags.live });
  if (existsSync(flags.baseline)) readBaseline(flags.baseline);

  let isRunning = false;
  const tick = async (): Promise<void> => {
    if (isRunning) return log("The last run is still going, so this one is skipped.");
    isRunning = true;
    await runOnce(suite, flags).catch((error: unknown) => log(`The run failed: ${messageOf(error)}`));
    isRunning = false;
  };
  // Exiting ends a run's servers and removes its fixtures; the baseline is only ever replaced whole.
  for (const signal of ["SIGTERM", "SIGINT"] as const) process.prependListener(signal, () => process.exit(0));
  const task = cron.schedule(flags.cron, () => void tick(), { timezone: flags.timezone });
  log(`The first scheduled run is at ${task.getNextRun()?.toISOString()}.`);
  if (flags.now) await tick();
}
