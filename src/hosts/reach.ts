// Finds a marker or a saved value in a view, however the host has re-indented, quoted or escaped it.
import { fold, type Needle } from "../run/fold.ts";
import { REACHES, type Reach, type View } from "./view.ts";

export { fold, type Needle };

/** Gives the reach of needles in one view, folding each of its texts once at most. */
export function reachIn(view: View, foldText = fold): (needle: Needle) => Reach {
  const sources = { inline: () => view.inline, file: view.file, shell: view.shell };
  const folded: Partial<Record<Reach, string>> = {};
  const holds = (reach: keyof typeof sources, needle: Needle): boolean => {
    const text = folded[reach] ?? foldText(sources[reach]?.() ?? "");
    folded[reach] = text;
    return text !== "" && needle.forms.some((form) => text.includes(form));
  };
  return (needle) => (["inline", "file", "shell"] as const).find((reach) => holds(reach, needle)) ?? "lost";
}

export function worstReach(reaches: readonly Reach[]): Reach | null {
  return REACHES.findLast((reach) => reaches.includes(reach)) ?? null;
}
