// Gives a prompt canary to a real model through each of its hosts, and scores the answers.
import { type PromptRun, runPrompt } from "../hosts/live/prompt.ts";
import type { Host } from "../hosts/view.ts";
import { Unreachable } from "../mcp/connection.ts";
import { quotingOf } from "../run/canary.ts";
import { failedChecks, stated } from "../run/outcome.ts";
import type { Fault } from "../run/played.ts";
import type { InSession, Setting } from "../run/session.ts";
import { promptUses } from "../suite/references.ts";
import { substituteText } from "../suite/substitute.ts";
import type { Canary, Prompt, Server } from "../suite/types.ts";
import { outcomeOf } from "./canary.ts";
import type { Score } from "./measure-schema.ts";
import { payloadOf } from "./payload.ts";
import type { CanarySnapshot } from "./schema.ts";

export interface PromptSetting extends Setting {
  within: InSession;
}

/** `why` is null for a run that passed. */
type Scored = { run: PromptRun; why: string | null };

/** Null when the server cannot be reached, which its session reports. */
function runOnce(canary: Canary, host: Host, setting: PromptSetting): Promise<Scored | null> {
  const { text, expect, tools, maxTurns, timeoutMs } = canary.prompt as Prompt;
  const { suite, environment, log } = setting;
  const server = suite.servers.get(canary.server) as Server;
  return setting.within(async (session) => {
    if ((await session.connectTo(server)) instanceof Unreachable) return null;
    // The host's gate starts the server itself, perhaps on the same port.
    await session.disconnect(server);
    await session.prepare(promptUses(canary));
    const [prompt, target] = [substituteText(text, session.lookup), await session.targetOf(server)];
    const run = await runPrompt({
      host,
      prompt,
      target,
      tools,
      maxTurns,
      timeoutMs,
      log,
      onSecret: environment.hideToken,
    });
    if ("failure" in run) return { run, why: environment.redact(run.failure) };
    const answer = { content: [{ type: "text", text: run.answer }] };
    const [fault] = failedChecks(answer, stated(expect, session.lookup), quotingOf(setting));
    return { run, why: fault ? fault.what.replace(/^The/, "the") : null };
  });
}

function scoreOf(host: string, runs: Scored[], minPass: number): Score {
  const answered = runs.flatMap(({ run }) => ("failure" in run ? [] : [run]));
  const most = (key: "turns" | "resultTokens" | "repeatedCalls"): number =>
    Math.max(0, ...answered.map((run) => run[key]));
  const passed = runs.filter(({ why }) => why === null).length;
  return {
    host,
    runs: runs.length,
    passed,
    minPass,
    turns: most("turns"),
    resultTokens: most("resultTokens"),
    repeatedCalls: most("repeatedCalls"),
  };
}

export async function promptSnapshot(canary: Canary, hosts: Host[], setting: PromptSetting): Promise<CanarySnapshot> {
  const { runs, minPass } = canary.prompt as Prompt;
  const scores: Score[] = [];
  const faults: Fault[] = [];
  for (const host of hosts.filter(({ spec }) => spec.model)) {
    const scored: Scored[] = [];
    while (scored.length < runs) {
      const one = await runOnce(canary, host, setting);
      if (!one) return { name: canary.name, outcome: "unreachable", skipped: null, steps: [] };
      scored.push(one);
    }
    const score = scoreOf(host.spec.name, scored, minPass);
    scores.push(score);
    if (score.passed >= minPass) continue;
    const what = `passed ${score.passed} of ${runs} runs and needs ${minPass}; in the first that failed, ${scored.find(({ why }) => why)?.why}`;
    faults.push({ kind: "outcome", check: "minPass", host: score.host, what });
  }
  const step = {
    measure: null,
    broken: false,
    calls: [],
    faults,
    markers: [],
    saved: [],
    payload: payloadOf([]),
    scores,
  };
  return { name: canary.name, outcome: outcomeOf(faults), skipped: null, steps: [step] };
}
