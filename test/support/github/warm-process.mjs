// Runs the built Action once for each message. Its entry file is evaluated anew; the libraries in its chunks stay loaded.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Each job adds its own signal handlers.
process.setMaxListeners(0);
const home = process.cwd();
let jobs = 0;

// The toolkit remembers the summary's path, so every job has the same.
const folder = mkdtempSync(join(tmpdir(), "canary-test-"));
const summaryFile = join(folder, "summary");
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

process.on("message", async ({ action, cwd, env }) => {
  let log = "";
  for (const stream of [process.stdout, process.stderr]) {
    stream.write = (text) => {
      log += text;
      return true;
    };
  }
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env, { GITHUB_STEP_SUMMARY: summaryFile });
  writeFileSync(summaryFile, "");
  process.exitCode = 0;
  process.chdir(cwd);
  await import(`${pathToFileURL(action)}?job=${++jobs}`);
  // Windows cannot remove a folder that a process stands in.
  process.chdir(home);
  process.send({ status: process.exitCode, log, summary: readFileSync(summaryFile, "utf8") });
});
process.on("disconnect", () => process.exit());
