// A change can also pass by checking less.
import { digest } from "../digest.ts";
import type { Location } from "../errors.ts";
import type { CanaryOutline, Outline, ServerOutline, StepOutline } from "../snapshot/outline-schema.ts";
import type { Snapshot } from "../snapshot/schema.ts";
import { FINDING_KINDS, RULE_LEVELS, SIZE_UNITS } from "../suite/kinds.ts";
import type { Ceiling, Known, Rules, Tolerance } from "../suite/types.ts";
import { capitalised, code, counted, listed, number } from "../wording.ts";
import { unitName } from "./ceiling.ts";
import { type Draft, USUAL_SEVERITY } from "./scope.ts";

export interface Weakening {
  draft: Draft;
  canary: string | null;
  server: string | null;
  location: Location | null;
}

function raisedCeilings(noun: string, old: Ceiling, now: Ceiling): string[] {
  return SIZE_UNITS.flatMap((unit) => {
    const [from, to] = [old[unit], now[unit]];
    if (from === undefined || (to !== undefined && to <= from)) return [];
    return [
      `${noun} of ${number(from)} ${unitName(unit)} was ${to === undefined ? "removed" : `raised to ${number(to)}`}`,
    ];
  });
}

function raisedTolerance(old: Tolerance, now: Tolerance): string[] {
  const text = ({ percent, tokens, per }: Tolerance): string =>
    `${percent}% and ${counted(tokens, "token")}${per === "record" ? " per record" : ""}`;
  const isLooser =
    now.percent > old.percent || now.tokens > old.tokens || (now.per === "record" && old.per !== "record");
  return isLooser ? [`the tolerance was raised from ${text(old)} to ${text(now)}`] : [];
}

function loweredRules(old: Rules, now: Rules): string[] {
  return FINDING_KINDS.flatMap((kind) => {
    const [from = USUAL_SEVERITY[kind], to = USUAL_SEVERITY[kind]] = [old[kind], now[kind]];
    return RULE_LEVELS.indexOf(to) > RULE_LEVELS.indexOf(from)
      ? [`the rule for ${code(kind)} was lowered from ${from} to ${to}`]
      : [];
  });
}

function newlyKnown(old: Known[], now: Known[]): string[] {
  const isOld = ({ kind, host }: Known): boolean =>
    old.some((known) => known.kind === kind && (known.host ?? host) === host);
  return now
    .filter((known) => !isOld(known))
    .map(({ kind, host }) => `${code(kind)}${host ? ` on ${code(host)}` : ""} is now listed under \`known\``);
}

function inStep(old: StepOutline, now: StepOutline | undefined): string[] {
  if (!now) return [`the step that calls ${code(old.tool ?? "a model")} is gone`];
  const gone = old.checks.filter(({ id }) => !now.checks.some((check) => check.id === id));
  return [
    ...gone.map(({ label }) => `${label} was removed or changed`),
    ...raisedCeilings("a ceiling", old.ceiling, now.ceiling),
    ...raisedTolerance(old.tolerance, now.tolerance),
    ...loweredRules(old.rules, now.rules),
  ];
}

function inCanary(old: CanaryOutline, now: CanaryOutline): string[] {
  const free = new Set(now.steps);
  const take = (isSame: (step: StepOutline) => boolean): StepOutline | undefined =>
    [...free].find((step) => isSame(step) && free.delete(step));
  const same = old.steps.map(({ signature }) => take((step) => step.signature === signature));
  // Moving a host to another version takes nothing away.
  const idOf = ({ name }: { name: string }): string => name.replace(/@.*/, "");
  const newcomers = now.hosts.filter(({ name }) => !old.hosts.some((host) => host.name === name)).map(idOf);
  const hostsGone = old.hosts.filter(
    (host) => !now.hosts.some(({ name }) => name === host.name) && !newcomers.includes(idOf(host)),
  );
  return [
    ...old.steps.flatMap((step, index) => inStep(step, same[index] ?? take(({ tool }) => tool === step.tool))),
    ...hostsGone.map(({ name }) => `the host ${code(name)} is gone`),
    ...raisedCeilings("the task's ceiling", old.ceiling, now.ceiling),
    ...newlyKnown(old.known, now.known),
  ];
}

function inServer(old: ServerOutline, now: ServerOutline, outline: Outline): string[] {
  const hasCanary = outline.canaries.some(({ steps }) => steps.some(({ server }) => server === now.name));
  const rulesOf = ({ rules }: ServerOutline): Rules => (hasCanary ? { catalog: rules.catalog } : rules);
  return [
    ...raisedCeilings("the catalog's ceiling", old.catalogCeiling, now.catalogCeiling),
    ...loweredRules(rulesOf(old), rulesOf(now)),
    ...newlyKnown(old.known, now.known),
    ...(now.external && !old.external ? ["the server is now `external`, so pull requests no longer fail on it"] : []),
  ];
}

function successorOf(old: CanaryOutline, before: Outline, now: Outline): CanaryOutline | undefined {
  const isNew = ({ name }: CanaryOutline): boolean => !before.canaries.some((canary) => canary.name === name);
  const startsAlike = (canary: CanaryOutline): boolean => canary.steps[0]?.signature === old.steps[0]?.signature;
  return (
    now.canaries.find(({ name }) => name === old.name) ??
    now.canaries.find((canary) => startsAlike(canary) && isNew(canary))
  );
}

export function judgeSuite({ outline, partial, canaries, servers }: Snapshot, before: Outline): Weakening[] {
  // One edit at the top of the suite weakens every canary, and is told once.
  const places = new Map<string, (Omit<Weakening, "draft"> & { name: string })[]>();
  const note = (changes: string[], place: Omit<Weakening, "draft"> & { name: string }): void => {
    for (const change of new Set(changes)) places.set(change, [...(places.get(change) ?? []), place]);
  };
  const ran = new Set(canaries.map(({ name }) => name));
  for (const old of before.canaries) {
    const now = successorOf(old, before, outline);
    const { name, steps } = now ?? old;
    const place = { name, canary: name, server: steps[0]?.server ?? null, location: now?.at ?? null };
    if (now ? ran.has(name) : !partial) note(now ? inCanary(old, now) : ["a canary is gone"], place);
  }
  for (const old of before.servers) {
    const now = outline.servers.find(({ name }) => name === old.name);
    const place = { name: old.name, canary: null, server: old.name, location: now?.at ?? null };
    if (now ? servers.some(({ name }) => name === old.name) : !partial)
      note(now ? inServer(old, now, outline) : ["a server is gone"], place);
  }
  for (const { name, records, at } of outline.fixtures) {
    const old = before.fixtures.find((fixture) => fixture.name === name)?.records ?? 0;
    const change = `a fixture shrank from ${number(old)} to ${counted(records ?? 0, "record")}`;
    if (records !== null && records < old) note([change], { name, canary: null, server: null, location: at });
  }
  return [...places].map(([change, list]) => ({
    canary: list.length === 1 ? (list[0]?.canary ?? null) : null,
    server: list.every(({ server }) => server === list[0]?.server) ? (list[0]?.server ?? null) : null,
    location: list[0]?.location ?? null,
    draft: {
      kind: "suite",
      check: digest(change),
      title: "The suite got weaker",
      detail: `${capitalised(change)}: ${listed(
        list.map(({ name }) => code(name)),
        8,
      )}.`,
      remedy: "Make sure that this is meant.",
      needsBaseline: true,
    },
  }));
}
