// npm run test:hosts. Arguments other than --short go to vitest.
import bundle from "../../../scripts/bundle.mjs";
import { installHosts, nodeOffline, ROOT } from "./offline.js";
import { INSTALLS, IS_SHORT } from "./set-ups.js";

await bundle();
installHosts(INSTALLS);
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--config", "test/hosts/real/vitest.config.js"];
const { status, error } = nodeOffline([...vitest, ...process.argv.slice(2).filter((word) => word !== "--short")], {
  cwd: ROOT,
  env: { ...process.env, HOSTS_FORM: IS_SHORT ? "short" : "full" },
  stdio: "inherit",
});
if (error) throw error;
process.exitCode = status ?? 1;
