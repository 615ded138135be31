import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writePrivateFile } from "../../../src/node/write-file";

test("a private file replaces a link instead of writing through it, and leaves no draft", () => {
  const folder = mkdtempSync(join(tmpdir(), "write-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [link, elsewhere] = [join(folder, "link"), join(folder, "elsewhere")];
  writeFileSync(elsewhere, "theirs");
  symlinkSync(elsewhere, link);

  writePrivateFile(link, "ours");
  expect([readFileSync(link, "utf8"), readFileSync(elsewhere, "utf8")]).toEqual(["ours", "theirs"]);
  expect(statSync(link).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder).sort()).toEqual(["elsewhere", "link"]);
});
