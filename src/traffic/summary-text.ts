import stringWidth from "string-width";
import { clip, printable } from "../printable.ts";
import type { Percentiles } from "./distribution.ts";
import type { Drift } from "./drift.ts";
import type { Damage } from "./read-log.ts";
import type { HostSummary, Summary } from "./summary.ts";
import { number } from "./wording.ts";

const WIDEST_CELL = 48;
const NONE = "-";

/** The first `nameColumns` are aligned left, and the figures right. */
function table(rows: string[][], nameColumns: number): string {
  const cells = rows.map((row) => row.map((cell) => printable(clip(cell, WIDEST_CELL))));
  const widthOf = (column: number): number =>
    cells.reduce((most, row) => Math.max(most, stringWidth(row[column] ?? "")), 0);
  const widths = (cells[0] ?? []).map((_, column) => widthOf(column));
  const pad = (cell: string, column: number): string => {
    const space = " ".repeat((widths[column] ?? 0) - stringWidth(cell));
    return column < nameColumns ? cell + space : space + cell;
  };
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

function figures(sizes: Percentiles | null): string[] {
  return sizes ? [sizes.p50, sizes.p99, sizes.max].map(number) : [NONE, NONE, NONE];
}

function toolTable({ tools }: Summary): string {
  const head = ["Tool", "Server", "Version", "Calls", "Failed", "Tokens p50", "p99", "max", "Chars p50", "p99", "max"];
  const rows = tools.map(({ tool, server, version, calls, failed, tokens, chars }) => [
    ...[tool, server, version ?? NONE, number(calls), number(failed)],
    ...figures(tokens),
    ...figures(chars),
  ]);
  return table([head, ...rows], 3);
}

function overflowTable({ hosts, versions }: Summary): string {
  const rates = (summaries: HostSummary[]): string[] =>
    hosts.map(({ host }) => String(summaries.find((each) => each.host === host)?.perThousand ?? NONE));
  const head = [
    "Overflows per 1,000 calls",
    ...hosts.map(({ host, connected }) => (connected > 0 ? `*${host}` : host)),
  ];
  const rows = versions.map((each) => [`${each.server} ${each.version ?? ""}`, ...rates(each.hosts)]);
  const total = versions.length > 1 ? [["All", ...rates(hosts)]] : [];
  const key = hosts.some(({ connected }) => connected > 0)
    ? "\n* was connected. The others are what those hosts would have done."
    : "";
  return table([head, ...rows, ...total], 1) + key;
}

function driftText({ verdict, changes }: Drift): string {
  const headline = {
    pass: "No drift from the baseline.",
    fail: "Traffic has drifted from the baseline.",
    incomplete: "No drift was found, but there are too few calls to be sure.",
  };
  const lines = changes.map(({ kind, message }) => `  ${kind === "too-few" ? "?" : "✗"} ${printable(message)}`);
  return [headline[verdict], ...lines].join("\n");
}

export function summaryText(summary: Summary): string {
  const { calls, from, to, hosts, drift } = summary;
  const sections = [
    printable(`${number(calls)} ${calls === 1 ? "call" : "calls"} from ${from} to ${to}`),
    toolTable(summary),
    hosts.length > 0 && overflowTable(summary),
    drift && driftText(drift),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

export function damageText({ file, count, firstLines }: Damage): string {
  const lines = `${firstLines.join(", ")}${count > firstLines.length ? " and more" : ""}`;
  return printable(
    count === 1 ? `${file}: line ${lines} is damaged.` : `${file}: ${number(count)} lines are damaged: ${lines}.`,
  );
}
