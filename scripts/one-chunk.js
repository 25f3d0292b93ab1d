// Injected into every module, so that these small ones share one chunk. As ten, they took a fifth of the time of --help.
import "../src/cleanup.ts";
import "../src/errors.ts";
import "../src/limits.ts";
import "../src/policy/policy.ts";
import "../src/printable.ts";
import "../src/report/formats.ts";
import "../src/spelling.ts";
import "../src/wording.ts";
import "../src/version.ts";
