import type { Action, HostCall } from "../hosts/view.ts";
import { blocksOf, isObject, structuredOf, type ToolResult, textOf } from "../mcp/result.ts";
import { detectMarkers } from "../run/detect-markers.ts";
import { measure } from "../size/measure.ts";
import type { Judges } from "./judges.ts";
import type { Row } from "./row.ts";

export type Measures = Pick<Row, "text" | "structured" | "media" | "markers" | "hosts">;

export const NOT_MEASURED: Measures = { text: null, structured: null, media: null, markers: [], hosts: {} };

function mediaOf(result: ToolResult): Row["media"] {
  const sizes = blocksOf(result).flatMap((block) => {
    const data = isObject(block.resource) ? block.resource.blob : block.data;
    return typeof data === "string" ? Buffer.byteLength(data, "base64") : [];
  });
  return { count: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
}

export function measureCall(call: HostCall, { hosts }: Judges): Measures {
  const { result } = call;
  const structured = structuredOf(result);
  const actions = [...hosts].flatMap(([name, { predict }]): [string, Action][] =>
    predict ? [[name, predict(call).action]] : [],
  );
  return {
    text: measure(textOf(result)),
    structured: structured === null ? null : measure(structured),
    media: mediaOf(result),
    markers: detectMarkers(result).map(({ id }) => id),
    hosts: Object.fromEntries(actions),
  };
}
