import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // The time limits only end a test that hangs. Nine tests share the machine, so each may wait long for its turn.
    testTimeout: process.env.BRIDGE_TEST_LONG ? 1_800_000 : 180_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    maxConcurrency: 3,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
});
