import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/ui",
  testMatch: "*.spec.ts",
  // The tests share one screen, one keyboard and one clipboard.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
});
