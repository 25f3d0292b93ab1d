import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    // Many tests start the bundled CLI and Action, which must match the source.
    globalSetup: "scripts/bundle.mjs",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // No test mocks a module, and loading the source again for each file would double the time.
    isolate: false,
    unstubEnvs: true,
    maxWorkers: "100%",
  },
});
