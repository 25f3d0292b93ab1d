import type { HostTally } from "./tally.ts";

export function number(value: number): string {
  return value.toLocaleString("en-US");
}

/** To three figures, so that a rare overflow does not round to none. */
export function perThousand({ overflows, calls }: HostTally): number {
  return Number(((1000 * overflows) / calls).toPrecision(3));
}
