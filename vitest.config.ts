import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    testTimeout: process.env.BRIDGE_TEST_LONG ? 1_800_000 : 90_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
});
