// Plays a canary's steps in order, and once more if that is safe and the first try failed.
import { Unreachable } from "../mcp/connection.ts";
import { isReadOnly } from "../mcp/result.ts";
import { fixturesOf, savedName, serversOf, serverUses, stepUses } from "../suite/references.ts";
import type { Lookup } from "../suite/substitute.ts";
import type { Canary, Server } from "../suite/types.ts";
import type { Fault, PlayedCanary } from "./played.ts";
import type { Quoting } from "./quoting.ts";
import type { Session, Setting } from "./session.ts";
import { playStep } from "./step.ts";

export interface Attempt extends PlayedCanary {
  readOnly: boolean;
}

/** A second try would only fail in the same way, as slowly. */
const LASTING = new Set(["limit", "credentials", "gone", "unchecked", "unfinished"]);

export function quotingOf({ suite, environment }: Setting): Quoting {
  return { quote: suite.quote, redact: environment.redact };
}

export async function attempt(canary: Canary, session: Session, setting: Setting): Promise<Attempt> {
  const played: Attempt = { canary, steps: [], serverDown: false, readOnly: true };
  const saved = new Map<string, unknown>();
  const lookup: Lookup = (reference) => {
    const name = savedName(reference);
    return name === undefined ? session.lookup(reference) : saved.get(name);
  };
  await session.prepare(canary.steps.flatMap(stepUses));

  // Every server is reached first, so that a task that writes is not left half done.
  const plan = [];
  for (const step of canary.steps) {
    const server = setting.suite.servers.get(step.server) as Server;
    const connection = await session.connectTo(server);
    if (connection instanceof Unreachable) return { ...played, serverDown: true };
    played.readOnly &&= isReadOnly(connection.catalog.tools.find(({ name }) => name === step.call));
    plan.push({ step, server, connection });
  }
  for (const { step, server, connection } of plan) {
    const done = await playStep(step, { connection, lookup, saved, quoting: quotingOf(setting) });
    played.steps.push(done);
    if (done.faults.some(({ kind }) => kind === "unreachable")) await session.disconnect(server);
    // A later step may write, on the strength of this one.
    if (done.faults.some(({ kind }) => kind === "unreachable" || kind === "outcome")) break;
  }
  return played;
}

function faultsOf({ steps }: PlayedCanary): Fault[] {
  return steps.flatMap(({ faults }) => faults);
}

function isOnOwnFixtures(canary: Canary, { suite }: Setting): boolean {
  const inSteps = canary.steps.flatMap(stepUses);
  return (
    canary.fresh &&
    serversOf(canary, suite).every((server) => fixturesOf([...serverUses(server), ...inSteps], suite).length > 0)
  );
}

export async function withRetry(play: () => Promise<Attempt>, setting: Setting): Promise<PlayedCanary> {
  const first = await play();
  const faults = faultsOf(first);
  const isSafe = first.readOnly || isOnOwnFixtures(first.canary, setting);
  if (!faults[0] || !isSafe || faults.some(({ check }) => LASTING.has(check))) return first;

  const second = await play();
  if (second.serverDown || faultsOf(second).length > 0) {
    const gotFurther = !second.serverDown && faults.some(({ kind }) => kind === "unreachable");
    return gotFurther ? second : first;
  }
  const failedAt = first.steps.findIndex((step) => step.faults.length > 0);
  second.steps[failedAt]?.faults.push({ kind: "flaky", check: "retry", what: faults[0].what });
  return second;
}
