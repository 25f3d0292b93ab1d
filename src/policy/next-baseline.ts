// What a storing run leaves for the runs after it.
import { align, historyKeys, plannedSteps } from "../baseline/align.ts";
import {
  BASELINE_FORMAT,
  type Baseline,
  type CallEntry,
  HISTORY_RUNS,
  type PastRun,
  type ServerEntry,
  type Stamp,
  type State,
  type Verdict,
} from "../baseline/schema.ts";
import { type Finding, faultId } from "../judge/finding.ts";
import type { Outline } from "../snapshot/outline-schema.ts";
import type { ServerSnapshot, Snapshot, StepSnapshot } from "../snapshot/schema.ts";
import { tokensOf } from "../snapshot/sizes.ts";
import type { Policy } from "./policy.ts";

export interface FinishedRun {
  snapshot: Snapshot;
  findings: Finding[];
  verdict: Verdict;
  policy: Pick<Policy, "kind" | "accept">;
  stamp: Stamp;
}

/** Whether an entry with these findings takes the run's values. */
type Takes = (findings: Finding[]) => boolean;

type Values = Pick<CallEntry, "measure" | "scores" | "faults">;

/** The run's own faults; where it saw nothing, the old ones may well still be there. */
function faultsOf(findings: Finding[], unseen: string[]): string[] {
  const own = findings.filter(({ needsBaseline, excused }) => !(needsBaseline && excused === "base")).map(faultId);
  const wasCutOff = findings.some(({ kind }) => kind === "unreachable");
  const lasting = unseen.filter((id) => !id.startsWith("unreachable|") && (wasCutOff || !id.startsWith("outcome|")));
  return [...new Set([...own, ...lasting])].sort();
}

function callValues(
  old: Values | undefined,
  step: StepSnapshot | undefined,
  findings: Finding[],
  takes: Takes,
): Values | undefined {
  if (!step) return old;
  const isOutage =
    findings.some(({ kind, host }) => kind === "unreachable" && host === null) ||
    step.faults.some(({ kind, host }) => kind === "unreachable" && !host);
  const faults = faultsOf(findings, step.broken ? (old?.faults ?? []) : []);
  // An error stands in only until there is a true size, so that the size is noticed when it comes.
  if (step.broken)
    return {
      measure: old?.measure ?? (step.measure?.isError && !isOutage ? step.measure : null),
      scores: old?.scores ?? [],
      faults,
    };

  const isEmpty = !old || (old.measure === null && old.scores.length === 0);
  const [kept, other] = isEmpty || takes(findings) ? [{ ...step, faults }, old] : [old, step];
  // A host that was just added, or that this run could not ask, keeps or gets a value of its own.
  const isLive = (host: { id: string | null; evidence: string }): boolean =>
    host.id === null && host.evidence === "live";
  const missing =
    other?.measure?.hosts.filter(
      (host) =>
        !kept.measure?.hosts.some(({ name, fingerprint }) => name === host.name && fingerprint === host.fingerprint),
    ) ?? [];
  const extra = kept === old ? missing : missing.filter(isLive);
  return {
    measure: kept.measure && { ...kept.measure, hosts: [...kept.measure.hosts, ...extra] },
    scores: [
      ...kept.scores,
      ...(other?.scores.filter(({ host }) => !kept.scores.some((score) => score.host === host)) ?? []),
    ],
    faults: kept.faults,
  };
}

function nextCalls(old: CallEntry[], { snapshot, findings }: FinishedRun, takes: Takes): CallEntry[] {
  const { entryOf } = align(snapshot.outline, old);
  const ran = new Map(snapshot.canaries.map(({ name, steps }) => [name, steps]));
  const entries = plannedSteps(snapshot.outline).flatMap(({ canary, index, step }): CallEntry[] => {
    const own = findings.filter((finding) => finding.canary === canary && finding.step === index);
    const values = callValues(entryOf.get(step), ran.get(canary)?.[index], own, takes);
    const { signature, server, tool } = step;
    return values
      ? [
          {
            signature,
            canary,
            step: index,
            server,
            tool,
            measure: values.measure,
            scores: values.scores,
            faults: values.faults,
          },
        ]
      : [];
  });
  const continued = new Set(entryOf.values());
  return snapshot.partial
    ? [...entries, ...old.filter((entry) => !continued.has(entry) && !ran.has(entry.canary))]
    : entries;
}

function nextServer(
  old: ServerEntry | undefined,
  server: ServerSnapshot,
  findings: Finding[],
  takes: Takes,
): ServerEntry {
  const faults = faultsOf(findings, server.catalog ? [] : (old?.faults ?? []));
  const isTaken = !old?.catalog || !server.catalog || takes(findings);
  return isTaken ? { server: server.name, catalog: server.catalog ?? old?.catalog ?? null, faults } : old;
}

function nextServers(old: ServerEntry[], { snapshot, findings }: FinishedRun, takes: Takes): ServerEntry[] {
  const names = [
    ...snapshot.outline.servers.map(({ name }) => name),
    ...(snapshot.partial ? old.map(({ server }) => server) : []),
  ];
  return [...new Set(names)].flatMap((name) => {
    const entry = old.find(({ server }) => server === name);
    const server = snapshot.servers.find((one) => one.name === name && one.skipped === null);
    const own = findings.filter(
      (finding) =>
        finding.server === name && finding.canary === null && !(finding.kind === "suite" && finding.needsBaseline),
    );
    return server ? nextServer(entry, server, own, takes) : (entry ?? []);
  });
}

/** A part of a run leaves the rest of the stored suite as it was, so that a later full run still sees what got weaker. */
function nextOutline(old: Outline | undefined, { outline, partial, canaries, servers }: Snapshot): Outline {
  if (!old || !partial) return outline;
  const merged = <T extends { name: string }>(stored: T[], now: T[], ran: { name: string }[]): T[] => {
    const hasRun = ({ name }: T): boolean => ran.some((one) => one.name === name);
    return [...stored.filter((one) => !hasRun(one)), ...now.filter(hasRun)];
  };
  return {
    ...outline,
    canaries: merged(old.canaries, outline.canaries, canaries),
    servers: merged(old.servers, outline.servers, servers),
  };
}

function nextState(old: State | undefined, run: FinishedRun, takes: Takes): State {
  const values = {
    calls: nextCalls(old?.calls ?? [], run, takes),
    servers: nextServers(old?.servers ?? [], run, takes),
  };
  const measured = ({ calls, servers }: typeof values): string =>
    JSON.stringify([calls.map(({ measure }) => measure), servers.map(({ catalog }) => catalog)]);
  const stands = old && !takes([]) && measured(old) === measured(values);
  return { stamp: stands ? old.stamp : run.stamp, outline: nextOutline(old?.outline, run.snapshot), ...values };
}

function pastRun({ snapshot, verdict, policy, stamp }: FinishedRun): PastRun {
  const keys = historyKeys(snapshot.outline);
  const ran = new Map(snapshot.canaries.map(({ name, steps }) => [name, steps]));
  const sizes = plannedSteps(snapshot.outline).flatMap(({ canary, index, step }) => {
    const played = ran.get(canary)?.[index];
    return played?.measure && !played.broken ? [[keys.get(step), tokensOf(played.measure)]] : [];
  });
  return { ...stamp, kind: policy.kind, verdict, tokens: Object.fromEntries(sizes) };
}

export function nextBaseline(stored: Baseline | null, run: FinishedRun): Baseline {
  const { kind, accept } = run.policy;
  // What a push changed was reviewed and merged. What a vendor changed, or what crept, was not.
  const wasMerged = ({ needsBaseline, excused }: Finding): boolean =>
    needsBaseline && (excused === "accepted" || excused === "known");
  const accepts: Takes = (findings) => accept || (kind === "push" && findings.some(wasMerged));
  return {
    format: BASELINE_FORMAT,
    accepted: nextState(stored?.accepted, run, accepts),
    latest: nextState(stored?.latest, run, () => true),
    history: [...(stored?.history ?? []), pastRun(run)].slice(-HISTORY_RUNS),
  };
}
