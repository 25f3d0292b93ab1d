// Renderers load when they are asked for, so that a command can list the formats and still start at once.
import type { Report } from "./schema.ts";
import type { TerminalOptions } from "./terminal.ts";

export const FORMATS = ["text", "json", "markdown", "junit", "html"] as const;
export type Format = (typeof FORMATS)[number];

export async function render(report: Report, format: Format, options: TerminalOptions = {}): Promise<string> {
  switch (format) {
    case "text":
      return (await import("./text.ts")).renderText(report, options);
    case "json":
      return (await import("./json.ts")).renderJson(report);
    case "markdown":
      return (await import("./markdown.ts")).renderMarkdown(report, { trends: true });
    case "junit":
      return (await import("./junit.ts")).renderJunit(report);
    case "html":
      return (await import("./html/report.ts")).renderHtml(report);
  }
}
