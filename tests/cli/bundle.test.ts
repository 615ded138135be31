import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cliPath } from "../support";

test("the file that every command loads leaves out zod, which would double its start", () => {
  const source = readFileSync(cliPath, "utf8");
  expect([source.includes("There is no command"), source.includes("$ZodError")]).toEqual([true, false]);
});
