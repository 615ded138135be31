import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Log } from "../../../src/main/targets/log";

test("a log goes on in a new file before it passes 10 MB, and loses nothing", () => {
  const folder = mkdtempSync(join(tmpdir(), "logs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const log = new Log(folder, "x", "trace");
  for (let line = 0; line < 120; line++) log.trace("0 ".repeat(45_000));

  const files = readdirSync(folder).map((name) => join(folder, name));
  expect(files.map((file) => statSync(file).size <= 10_000_000)).toEqual([true, true]);
  expect(files.flatMap((file) => readFileSync(file, "utf8").trimEnd().split("\n"))).toHaveLength(120);
});
