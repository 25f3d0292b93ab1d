export const FINDING_KINDS = [
  "outcome",
  "unreachable",
  "ceiling",
  "growth",
  "shrink",
  "overflow",
  "marker-missing",
  "marker-lost",
  "round-trip",
  "pagination",
  "catalog",
  "shape",
  "protocol",
  "payload",
  "host-drift",
  "flaky",
  "suite",
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** Worst first. */
export const SEVERITIES = ["error", "warning", "notice"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const RULE_LEVELS = [...SEVERITIES, "off"] as const;
export type RuleLevel = (typeof RULE_LEVELS)[number];

export const SIZE_UNITS = ["tokens", "chars", "bytes", "lines"] as const;
export type SizeUnit = (typeof SIZE_UNITS)[number];
