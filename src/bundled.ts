import { fileURLToPath } from "node:url";

/** The path of a file in dist/. It holds from src/ too, as both folders stand in the root. */
export function bundled(file: string): string {
  return fileURLToPath(new URL(`../dist/${file}`, import.meta.url));
}
