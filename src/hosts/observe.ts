// What each of a canary's hosts makes of each of its pages.
import type { Page, PlayedCanary } from "../run/played.ts";
import type { Environment } from "../suite/environment.ts";
import { hostKeysInUse, hostUses } from "../suite/references.ts";
import { substitute } from "../suite/substitute.ts";
import type { Canary, HostSpec, Suite } from "../suite/types.ts";
import { resolveHost } from "./resolve.ts";
import type { Host, View } from "./view.ts";

export interface Observation {
  host: Host;
  view: View;
  evidence: "profile" | "live";
  version: string | null;
  /** The profile's view, beside a live one. */
  predicted: View | null;
  /** The real host's own pointer to the rest led nowhere. */
  hintFailed: boolean;
}

export interface MissedCall {
  host: Host;
  /** A clause that says why the real host never made the call. */
  failure: string;
}

export type Observe = (page: Page) => (Observation | MissedCall)[];

export type HostsOf = (canary: Canary) => Host[];

/** Resolves every host at once, so that a misspelt one is refused before any server starts. */
export function resolveHosts(suite: Suite, environment: Environment, live: boolean): HostsOf {
  const resolved = new Map<HostSpec, Host>();
  const resolve = (spec: HostSpec, canary?: Canary): Host => {
    const isReady = canary && !environment.firstUnset(hostUses({ ...canary, hosts: [spec] }, live));
    const inUse = isReady ? hostKeysInUse(spec, live, canary.prompt !== null) : {};
    return resolveHost({ ...spec, ...(substitute(inUse, environment.lookup) as object), name: spec.name });
  };
  const hosts = new Map(
    suite.canaries.map((canary) => [
      canary,
      canary.hosts.map((spec) => {
        if (canary.prompt) return resolve(spec, canary);
        const host = resolved.get(spec) ?? resolve(spec, canary);
        resolved.set(spec, host);
        return host;
      }),
    ]),
  );
  return (canary) => hosts.get(canary) ?? [];
}

export function byProfile(host: Host, page: Page): Observation[] {
  const view = host.predict?.(page);
  return view ? [{ host, view, evidence: "profile", version: host.version, predicted: null, hintFailed: false }] : [];
}

export function observeByProfiles({ canary }: PlayedCanary, hostsOf: HostsOf): Observe {
  return (page) => hostsOf(canary).flatMap((host) => byProfile(host, page));
}
