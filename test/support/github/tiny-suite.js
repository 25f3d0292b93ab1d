import { fileURLToPath } from "node:url";
import { stringify } from "yaml";

const SERVER = fileURLToPath(new URL("tiny-server.mjs", import.meta.url));

const EXTRAS = {
  vendor: { external: true },
  paid: { env: { API_KEY: "${PAID_KEY}" } },
};

/** A suite with one tiny server and one canary for each name. `vendor` is external, and `paid` needs a secret. */
export function suiteOf(...names) {
  const server = (name) => ({ command: process.execPath, args: [SERVER, name], ...EXTRAS[name] });
  return stringify({
    canaries: names.map((name) => ({ name: `${name}-projects`, server: name, call: `list_${name}` })),
    hosts: ["codex"],
    servers: Object.fromEntries(names.map((name) => [name, server(name)])),
  });
}
