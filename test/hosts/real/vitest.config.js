import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/hosts/real/*.real.js"], testTimeout: 600_000, maxWorkers: 2, reporters: "verbose" },
});
