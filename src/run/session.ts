// The fixtures and connections that a series of canaries shares.
import { type BuiltFixture, buildFixture } from "../fixtures/build.ts";
import { connect } from "../mcp/connect.ts";
import { type Connection, type Target, Unreachable } from "../mcp/connection.ts";
import { checkUrl } from "../suite/entries.ts";
import { type Environment, isSecretName } from "../suite/environment.ts";
import { fixtureName, fixturesOf, launchOf, serverUses, type Use } from "../suite/references.ts";
import { type Lookup, substituteStrings } from "../suite/substitute.ts";
import type { Server, Suite } from "../suite/types.ts";

export interface Setting {
  suite: Suite;
  environment: Environment;
  /** Other sizes for fixtures, by name. */
  records: ReadonlyMap<string, number>;
}

/** Hears of each connection when it ends, and of each that could not be made. */
export type Witness = (server: Server, seen: Connection | Unreachable) => void;

export class Session {
  readonly #setting: Setting;
  readonly #witness: Witness;
  readonly #fixtures = new Map<string, BuiltFixture>();
  readonly #connections = new Map<Server, Connection | Unreachable>();

  constructor(setting: Setting, witness: Witness) {
    this.#setting = setting;
    this.#witness = witness;
  }

  /** Builds the fixtures that these references name, which `lookup` can then resolve. */
  async prepare(uses: Use[]): Promise<void> {
    const { suite, environment, records } = this.#setting;
    for (const fixture of fixturesOf(uses, suite).filter(({ name }) => !this.#fixtures.has(name))) {
      const options = { records: records.get(fixture.name), lookup: environment.lookup, redact: environment.redact };
      this.#fixtures.set(fixture.name, await buildFixture(fixture, options));
    }
  }

  readonly lookup: Lookup = (reference) => {
    const name = fixtureName(reference);
    if (name === undefined) return this.#setting.environment.lookup(reference);
    const fixture = this.#fixtures.get(name);
    return reference.name === `fixture.${name}` ? fixture?.value : fixture?.records;
  };

  async targetOf(server: Server): Promise<Target> {
    await this.prepare(serverUses(server));
    const target = substituteStrings(launchOf(server), this.lookup);
    if (target.url !== undefined) checkUrl(target.url, server);
    // A secret may be written into the suite as it is, and a server may echo it.
    const given = Object.entries({ ...target.env, ...target.headers, clientSecret: target.oauth?.clientSecret ?? "" });
    for (const [name, value] of given.filter(([key]) => isSecretName(key))) this.#setting.environment.hide(name, value);
    return target;
  }

  /** A server that could not be reached is not tried again, so that its canaries do not each wait for it. */
  async connectTo(server: Server): Promise<Connection | Unreachable> {
    const known = this.#connections.get(server);
    if (known) return known;
    const options = { onSecret: this.#setting.environment.hideToken };
    const made = await connect(await this.targetOf(server), options).catch((error: unknown) => {
      if (error instanceof Unreachable) return error;
      throw error;
    });
    this.#connections.set(server, made);
    return made;
  }

  /** The next canary that needs the server starts it again. */
  async disconnect(server: Server): Promise<void> {
    const connection = this.#connections.get(server);
    if (!connection) return;
    this.#connections.delete(server);
    if (!(connection instanceof Unreachable)) await connection.close();
    this.#witness(server, connection);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#connections.keys()].map((server) => this.disconnect(server)));
    for (const fixture of this.#fixtures.values()) await fixture.dispose();
  }
}

export type InSession = <T>(work: (session: Session) => Promise<T>) => Promise<T>;

export async function inSession<T>(
  setting: Setting,
  witness: Witness,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = new Session(setting, witness);
  try {
    return await work(session);
  } finally {
    await session.close();
  }
}
