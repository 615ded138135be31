import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { plainNode, repoRoot } from "../support";

test("every public name of the release is still there", async () => {
  const released = readFileSync(join(import.meta.dirname, "fixtures", "public-surface.txt"), "utf8").split("\n");
  const { stdout } = await promisify(execFile)(plainNode, [join(repoRoot, "scripts", "public-surface.js")]);
  const today = new Set(stdout.split("\n"));
  expect(released.filter((line) => !today.has(line))).toEqual([]);
});
