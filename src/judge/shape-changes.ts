// What became of the fields of one shape in another. A subtree counts once, at its top.
import type { Field, Shape } from "../snapshot/measure-schema.ts";

/** The part of their fields that two subtrees must share to be one that moved. */
const ALIKE = 0.6;

export interface ShapeChanges {
  removed: string[];
  retyped: { path: string; from: string[]; to: string[] }[];
  moved: { from: string; to: string }[];
  added: string[];
}

class Tree {
  readonly fields: Field[];
  readonly #byPath: Map<string, Field>;

  constructor({ fields }: Shape) {
    this.fields = fields;
    this.#byPath = new Map(fields.map((field) => [field.path, field]));
  }

  at(path: string | undefined): Field | undefined {
    return path === undefined ? undefined : this.#byPath.get(path);
  }

  parentOf(field: Field): Field | undefined {
    return this.fields[field.parent];
  }

  /** The paths below a field, without its own. */
  below({ path }: Field): string[] {
    return this.fields.filter((field) => isBelow(field.path, path)).map((field) => field.path.slice(path.length));
  }

  /** Whether it shows that a field of the other tree is not there: an empty list or a null shows nothing. */
  lacks(field: Field, other: Tree): boolean {
    const parent = this.at(other.parentOf(field)?.path);
    if (field.role !== "key" || this.at(field.path) || !parent?.types.includes("object") || parent.cut) return false;
    // Where only one of them has keys that are data, the field may be among those.
    const isMap = (tree: Tree): boolean => tree.at(`${parent.path}.*`) !== undefined;
    return (
      !isMap(this) ||
      isMap(other) ||
      this.fields.some((sibling) => this.parentOf(sibling) === parent && sibling.role === "key")
    );
  }
}

function isBelow(path: string, top: string): boolean {
  return path.startsWith(`${top}.`) || path.startsWith(`${top}[`);
}

function typesOf({ types }: Field): string[] {
  return types.filter((type) => type !== "null");
}

function isRetyped(old: Field, field: Field): boolean {
  const [from, to] = [typesOf(old), typesOf(field)];
  if (from.length === 0 || to.length === 0) return false;
  // Values of mixed types can gain one more by chance.
  return from.length > 1 || field.role === "any"
    ? !to.some((type) => from.includes(type))
    : to.some((type) => !from.includes(type));
}

function nameOf(field: Field, tree: Tree): string {
  return field.path.slice(tree.parentOf(field)?.path.length);
}

function destinationOf(old: Field, before: Tree, candidates: Field[], now: Tree): Field | undefined {
  const inside = before.below(old);
  const sameType = candidates.filter((field) => typesOf(field).join() === typesOf(old).join());
  if (inside.length < 2) return sameType.find((field) => nameOf(field, now) === nameOf(old, before));
  return sameType.find((field) => {
    const there = now.below(field);
    return inside.filter((path) => there.includes(path)).length >= ALIKE * Math.max(inside.length, there.length);
  });
}

export function shapeChanges(oldShape: Shape, shape: Shape): ShapeChanges {
  const [before, now] = [new Tree(oldShape), new Tree(shape)];
  const changes: ShapeChanges = { removed: [], retyped: [], moved: [], added: [] };
  const added = now.fields.filter((field) => before.lacks(field, now));
  const retyped = before.fields.filter((old) => isRetyped(old, now.at(old.path) ?? old));
  const tops = [...added, ...retyped].map(({ path }) => path);
  let candidates = now.fields.filter(
    ({ path }) => !before.at(path) && tops.some((top) => path === top || isBelow(path, top)),
  );

  for (const old of [...retyped, ...before.fields.filter((field) => field.always && now.lacks(field, before))]) {
    const [here, there] = [now.at(old.path), destinationOf(old, before, candidates, now)];
    if (there) {
      changes.moved.push({ from: old.path, to: there.path });
      candidates = candidates.filter(({ path }) => path !== there.path && !isBelow(path, there.path));
      changes.removed.push(...lostOnTheWay(old, before, there, now));
    } else if (here) changes.retyped.push({ path: old.path, from: typesOf(old), to: typesOf(here) });
    else changes.removed.push(old.path);
  }
  const isDestination = (path: string): boolean => changes.moved.some(({ to }) => to === path || isBelow(to, path));
  changes.added = added.map(({ path }) => path).filter((path) => !isDestination(path));
  return changes;
}

function lostOnTheWay(old: Field, before: Tree, there: Field, now: Tree): string[] {
  const moved = (path: string | undefined): Field | undefined => now.at(there.path + path?.slice(old.path.length));
  const isLost = (field: Field): boolean =>
    field.always && !moved(field.path) && moved(before.parentOf(field)?.path)?.types.includes("object") === true;
  return before.fields.filter((field) => isBelow(field.path, old.path) && isLost(field)).map(({ path }) => path);
}
