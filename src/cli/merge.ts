import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { type JudgingFlags, withJudgingFlags } from "./options.ts";

async function merge(files: string[], flags: JudgingFlags): Promise<void> {
  const [{ judgeLocally }, { readReport }, { mergeSnapshots }] = await Promise.all([
    import("./local-run.ts"),
    import("../report/read.ts"),
    import("../snapshot/shards.ts"),
  ]);
  const snapshots = files.map((file) => {
    const { snapshot } = readReport(file);
    if (!snapshot) throw new UsageError(`${file} is not a shard's report: it was made without --shard.`);
    return snapshot;
  });
  await judgeLocally(flags, async () => mergeSnapshots(snapshots));
}

export function declareMerge(program: Command): void {
  const command = program
    .command("merge")
    .description("join the reports of shards, and judge them as one run")
    .argument("<report...>", "each shard's report.json");
  withJudgingFlags(command).action(merge);
}
