import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliPath, repoRoot } from "../support";

test("the file that every command loads leaves out zod, which would double its start", () => {
  const source = readFileSync(cliPath, "utf8");
  expect([source.includes("There is no command"), source.includes("$ZodError")]).toEqual([true, false]);
});

test("the script that every page loads leaves out zod too", () => {
  const source = readFileSync(join(repoRoot, "out/page/page.js"), "utf8");
  expect([source.includes("nextReport"), source.includes("$ZodError")]).toEqual([true, false]);
});
