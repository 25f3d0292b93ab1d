// The variables that a suite reads, and the secrets among them.
import { homedir } from "node:os";
import { UsageError } from "../errors.ts";
import { isVariable, type Use } from "./references.ts";
import type { Reference } from "./substitute.ts";

/** A shorter value is more likely a port or a flag, and would blot out innocent text. */
const SHORTEST_SECRET = 6;
const SECRET_NAME = /token|key|secret|pass|auth|cred|cookie/i;
/** A value this long is no ordinary word, whatever its variable is called. */
const LONG_SECRET = 20;

function spellingsOf(secret: string): string[] {
  const inUrl = new URLSearchParams({ "": secret }).toString().slice(1);
  const base64 = Buffer.from(secret).toString("base64").replace(/=+$/, "");
  return [secret, JSON.stringify(secret).slice(1, -1), inUrl, inUrl.replaceAll("+", "%20"), base64];
}

function blotOut(text: string, secrets: Set<string>): string {
  const found = [...secrets].filter((secret) => text.includes(secret)).sort((a, b) => b.length - a.length);
  return found.reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

export function unsetVariable({ name, at }: Pick<Use, "name"> & Partial<Use>): UsageError {
  return new UsageError(
    `The variable ${name} is not set, or is empty. Set it, or give a default: \${${name}:-value}.`,
    at,
  );
}

export class Environment {
  readonly #variables: NodeJS.ProcessEnv;
  readonly #onSecret: (secret: string) => void;
  readonly #values = new Set<string>();
  readonly #secrets = new Set<string>();

  constructor(variables: NodeJS.ProcessEnv, onSecret: (secret: string) => void = () => {}) {
    this.#variables = variables;
    this.#onSecret = onSecret;
  }

  #value(name: string): string | undefined {
    // Only a POSIX shell sets these two, and PWD goes stale when a program changes folder.
    if (name === "PWD") return process.cwd();
    if (name === "HOME") return this.#variables.HOME || homedir();
    return (Object.hasOwn(this.#variables, name) && this.#variables[name]) || undefined;
  }

  firstUnset(uses: Use[]): Use | undefined {
    return uses.find((use) => isVariable(use) && use.fallback === undefined && !this.#value(use.name));
  }

  readonly lookup = (reference: Reference): string => {
    const value = this.#value(reference.name);
    if (value !== undefined) this.hide(reference.name, value);
    const chosen = value ?? reference.fallback;
    if (chosen === undefined) throw unsetVariable(reference);
    return chosen;
  };

  /** Keeps the value of a variable or a header out of reports. */
  hide(name: string, value: string): void {
    const secret = value.trim().replace(/^(bearer|basic|token) +/i, "");
    if (secret.length < SHORTEST_SECRET) return;
    for (const spelling of spellingsOf(secret)) {
      this.#values.add(spelling);
      if (isSecretName(name) || secret.length >= LONG_SECRET) this.#secrets.add(spelling);
    }
  }

  /** For a token that was fetched during the run, which the CI system does not know to mask. */
  readonly hideToken = (token: string): void => {
    this.hide("token", token);
    this.#onSecret(token);
  };

  /** For a server's own words. Any variable may hold a secret, so no value that was read stays. */
  readonly redact = (text: string): string => blotOut(text, this.#values);

  /** For the names of tools and fields, which a plain value such as "github" may well be part of. */
  redactNames<T>(data: T): T {
    if (this.#secrets.size === 0) return data;
    const json = JSON.stringify(data);
    if (blotOut(json, this.#secrets) === json) return data;
    return JSON.parse(json, (_, value) => (typeof value === "string" ? blotOut(value, this.#secrets) : value));
  }
}
