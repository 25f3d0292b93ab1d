// The variables that a suite reads, and the secrets among them.
import { UsageError } from "../errors.ts";
import { isVariable, type Use } from "./references.ts";
import type { Reference } from "./substitute.ts";

/** A shorter value is more likely a port or a flag, and would blot out innocent text. */
const SHORTEST_SECRET = 6;

export function unsetVariable({ name, at }: Pick<Use, "name"> & Partial<Use>): UsageError {
  return new UsageError(
    `The variable ${name} is not set, or is empty. Set it, or give a default: \${${name}:-value}.`,
    at,
  );
}

export class Environment {
  readonly #variables: NodeJS.ProcessEnv;
  readonly #onSecret: (secret: string) => void;
  readonly #secrets = new Set<string>();

  constructor(variables: NodeJS.ProcessEnv, onSecret: (secret: string) => void = () => {}) {
    this.#variables = variables;
    this.#onSecret = onSecret;
  }

  #value(name: string): string | undefined {
    return (Object.hasOwn(this.#variables, name) && this.#variables[name]) || undefined;
  }

  firstUnset(uses: Use[]): Use | undefined {
    return uses.find((use) => isVariable(use) && use.fallback === undefined && !this.#value(use.name));
  }

  /** Any variable may hold a secret, so every value that is read is kept out of reports. */
  readonly lookup = (reference: Reference): string => {
    const value = this.#value(reference.name);
    if (value !== undefined) this.hide(value);
    const chosen = value ?? reference.fallback;
    if (chosen === undefined) throw unsetVariable(reference);
    return chosen;
  };

  hide(value: string): void {
    const secret = value.trim();
    if (secret.length < SHORTEST_SECRET) return;
    const base64 = Buffer.from(secret).toString("base64").replace(/=+$/, "");
    const inUrl = new URLSearchParams({ "": secret }).toString().slice(1);
    for (const form of [secret, JSON.stringify(secret).slice(1, -1), inUrl, inUrl.replaceAll("+", "%20"), base64]) {
      this.#secrets.add(form);
    }
  }

  /** For a token that was fetched during the run, which the CI system does not know to mask. */
  readonly hideToken = (token: string): void => {
    this.hide(token);
    this.#onSecret(token);
  };

  readonly redact = (text: string): string =>
    [...this.#secrets]
      .sort((a, b) => b.length - a.length)
      .reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
}
