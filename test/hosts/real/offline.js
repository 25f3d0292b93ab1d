// Real hosts are installed with the network, and then run without it.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const CLI = `${ROOT}dist/cli.js`;

export function installHosts(ids) {
  const args = [CLI, "hosts", "install", ...ids.flatMap((id) => ["--host", id])];
  const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error("The hosts could not be installed");
}

/** Runs Node in a network namespace that has only loopback. Other systems than Linux have none. */
export function nodeOffline(args, options) {
  if (process.platform !== "linux") return spawnSync(process.execPath, args, options);
  const namespace = process.getuid() === 0 ? ["-n"] : ["-r", "-n"];
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  return spawnSync("unshare", [...namespace, "sh", "-c", script, "sh", process.execPath, ...args], options);
}
