// Which stored entry each step of the suite continues.
import type { Outline, StepOutline } from "../snapshot/outline-schema.ts";
import type { CallEntry } from "./schema.ts";

export interface Alignment {
  entryOf: Map<StepOutline, CallEntry>;
  /** For a step with no entry: the one that stood in its place, with other arguments or another fixture. */
  replaced: Map<StepOutline, CallEntry>;
}

export interface PlannedStep {
  canary: string;
  index: number;
  step: StepOutline;
}

export function plannedSteps(outline: Outline): PlannedStep[] {
  return outline.canaries.flatMap(({ name, steps }) => steps.map((step, index) => ({ canary: name, index, step })));
}

/** The whole suite is aligned, so that a part of it gets the entries that it would get in a full run. */
export function align(outline: Outline, entries: CallEntry[]): Alignment {
  const planned = plannedSteps(outline);
  const free = new Set(entries);
  const alignment: Alignment = { entryOf: new Map(), replaced: new Map() };
  const pair = (
    found: Alignment["entryOf"],
    keyOf: (call: Pick<CallEntry, "signature" | "canary" | "step" | "tool">) => unknown[],
  ): void => {
    const queues = new Map<string, CallEntry[]>();
    for (const entry of free) {
      const key = JSON.stringify(keyOf(entry));
      queues.set(key, [...(queues.get(key) ?? []), entry]);
    }
    for (const { canary, index, step } of planned) {
      if (alignment.entryOf.has(step) || alignment.replaced.has(step)) continue;
      const entry = queues.get(JSON.stringify(keyOf({ ...step, canary, step: index })))?.shift();
      if (entry && free.delete(entry)) found.set(step, entry);
    }
  };
  pair(alignment.entryOf, ({ signature, canary }) => [signature, canary]);
  // What is left goes by order, so that a renamed canary keeps its history.
  pair(alignment.entryOf, ({ signature }) => [signature]);
  pair(alignment.replaced, ({ canary, tool }) => [canary, tool]);
  pair(alignment.replaced, ({ step, tool }) => [step, tool]);
  return alignment;
}

/** The key of each step in the history: its signature, and its place among the steps that share it. */
export function historyKeys(outline: Outline): Map<StepOutline, string> {
  const seen = new Map<string, number>();
  return new Map(
    plannedSteps(outline).map(({ step }) => {
      const earlier = seen.get(step.signature) ?? 0;
      seen.set(step.signature, earlier + 1);
      return [step, earlier === 0 ? step.signature : `${step.signature}+${earlier}`];
    }),
  );
}
