// A snapshot and stored values in, findings out. A new kind of finding is one file, and one line in a list here.
import { align } from "../baseline/align.ts";
import type { State } from "../baseline/schema.ts";
import type { CanaryOutline, ServerOutline } from "../snapshot/outline-schema.ts";
import type { CanarySnapshot, Snapshot } from "../snapshot/schema.ts";
import { RULE_LEVELS } from "../suite/kinds.ts";
import { judgeCatalog } from "./catalog.ts";
import { judgeCallCeiling, judgeCatalogCeiling, judgeCeilingNames, judgeTaskCeiling } from "./ceiling.ts";
import { judgeContext } from "./context.ts";
import { judgeServerFaults, judgeStepFaults } from "./faults.ts";
import type { Finding } from "./finding.ts";
import { judgeGrowth } from "./growth.ts";
import { judgeHostDrift } from "./host-drift.ts";
import { judgeLostMarkers, judgeVanishedMarkers } from "./markers.ts";
import { judgeOverflow } from "./overflow.ts";
import { judgePayload } from "./payload.ts";
import { judgeRoundTrip } from "./round-trip.ts";
import { type Circumstances, type Place, rule, staleKnown } from "./ruling.ts";
import type { Draft, ServerScope, StepScope } from "./scope.ts";
import { judgeScores } from "./scores.ts";
import { judgeShape } from "./shape.ts";
import { judgeSuite } from "./suite.ts";
import { channelMoves, movesOf } from "./tolerance.ts";

const STEP_JUDGES: ((scope: StepScope) => Draft[])[] = [
  judgeStepFaults,
  judgeGrowth,
  judgeCallCeiling,
  judgeTaskCeiling,
  judgeVanishedMarkers,
  judgeLostMarkers,
  judgeOverflow,
  judgeRoundTrip,
  judgeContext,
  judgeShape,
  judgePayload,
  judgeHostDrift,
  judgeScores,
];

const SERVER_JUDGES: ((scope: ServerScope) => Draft[])[] = [
  judgeServerFaults,
  judgeCatalog,
  judgeCatalogCeiling,
  judgeCeilingNames,
];

interface Case {
  drafts: Draft[];
  place: Place;
  circumstances: Circumstances;
}

function stepCases(snapshot: Snapshot, state: State | null): Case[] {
  const { entryOf } = align(snapshot.outline, state?.calls ?? []);
  const outlines = new Map(snapshot.outline.canaries.map((canary) => [canary.name, canary]));
  return snapshot.canaries.flatMap(({ name, steps }) => {
    const canary = outlines.get(name) as CanaryOutline;
    const used = snapshot.servers.filter((server) => canary.steps.some((step) => step.server === server.name));
    const catalogTokens = used.reduce((sum, { catalog }) => sum + (catalog?.size.tokens ?? 0), 0);
    return canary.steps.flatMap((outline, index): Case[] => {
      const [step, entry] = [steps[index], entryOf.get(outline)];
      if (!step) return [];
      const [now, before] = [step.broken ? null : step.measure, entry?.measure ?? null];
      const scope: StepScope = { canary, index, outline, step, steps, entry, now, before, catalogTokens };
      const server = snapshot.outline.servers.find((one) => one.name === outline.server) as ServerOutline;
      const hasGrown =
        before && now && channelMoves(before, now, outline.tolerance).some(({ direction }) => direction === "growth");
      const oldFaults = hasGrown ? [] : (entry?.faults ?? []);
      const known = [...canary.known, ...server.known];
      return [
        {
          drafts: STEP_JUDGES.flatMap((judgeOne) => judgeOne(scope)),
          place: { server: server.name, canary: name, tool: outline.tool, step: index, location: outline.at },
          circumstances: { rules: outline.rules, known, hosts: canary.hosts, external: server.external, oldFaults },
        },
      ];
    });
  });
}

function serverCases(snapshot: Snapshot, state: State | null): Case[] {
  return snapshot.servers.map((server) => {
    const outline = snapshot.outline.servers.find(({ name }) => name === server.name) as ServerOutline;
    const entry = state?.servers.find((stored) => stored.server === server.name);
    const moves =
      entry?.catalog && server.catalog ? movesOf(entry.catalog.size, server.catalog.size, outline.tolerance) : [];
    const oldFaults = moves.some(({ direction }) => direction === "growth") ? [] : (entry?.faults ?? []);
    return {
      drafts: SERVER_JUDGES.flatMap((judgeOne) => judgeOne({ outline, server, entry })),
      place: { server: server.name, canary: null, tool: null, step: null, location: outline.at },
      circumstances: { rules: outline.rules, known: outline.known, hosts: [], external: outline.external, oldFaults },
    };
  });
}

/** Only a run that took every step, on every host, shows that a fault no longer happens. */
function staleCases({ outline, canaries, servers }: Snapshot, cases: Case[]): Case[] {
  const isWhole = (ran: CanarySnapshot | undefined, { steps }: CanaryOutline): boolean =>
    ran?.skipped === null && ran.steps.length === steps.length && ran.steps.every(({ broken }) => !broken);
  const ranWhole = (canary: CanaryOutline): boolean =>
    isWhole(
      canaries.find(({ name }) => name === canary.name),
      canary,
    );
  const caseOf = (known: CanaryOutline["known"], related: Case[], home: Case | undefined): Case[] => {
    const drafts = staleKnown(
      known,
      related.flatMap((one) => one.drafts),
    );
    return home ? [{ ...home, drafts, circumstances: { ...home.circumstances, rules: {}, known: [] } }] : [];
  };
  const ofCanaries = outline.canaries
    .filter((canary) => canary.known.length > 0 && ranWhole(canary))
    .flatMap(({ name, known }) => {
      const related = cases.filter(({ place }) => place.canary === name);
      return caseOf(known, related, related[0]);
    });
  const ofServers = outline.servers.flatMap(({ name, known }) => {
    const users = outline.canaries.filter(({ steps }) => steps.some(({ server }) => server === name));
    if (known.length === 0 || !servers.some((one) => one.name === name && one.catalog) || !users.every(ranWhole))
      return [];
    const related = cases.filter(({ place }) => place.server === name);
    return caseOf(
      known,
      related,
      related.find(({ place }) => place.canary === null),
    );
  });
  return [...ofCanaries, ...ofServers];
}

function suiteCases(snapshot: Snapshot, state: State | null): Case[] {
  if (!state) return [];
  // The change that lowers this very rule is still judged by the old one.
  const levels = [snapshot.outline.rules.suite, state.outline.rules.suite].map((level) => level ?? "warning");
  const suite = RULE_LEVELS.find((level) => levels.includes(level));
  return judgeSuite(snapshot, state.outline).map(({ draft, ...place }) => ({
    drafts: [draft],
    place: { ...place, tool: null, step: null },
    circumstances: { rules: { suite }, known: [], hosts: [], external: false, oldFaults: [] },
  }));
}

export function judge(snapshot: Snapshot, state: State | null): Finding[] {
  const measured = [...serverCases(snapshot, state), ...stepCases(snapshot, state)];
  const cases = [...measured, ...staleCases(snapshot, measured), ...suiteCases(snapshot, state)];
  return cases.flatMap(({ drafts, place, circumstances }) =>
    drafts.flatMap((draft) => rule(draft, place, circumstances)),
  );
}
