import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { additionOf } from "../../../src/main/jobs/flows/file-contents";
import { appendWithin, saveWithin } from "../../../src/main/jobs/flows/saved-files";

const dir = mkdtempSync(join(tmpdir(), "saved-"));
vi.stubEnv("AI_CLI_BRIDGE_HOME", join(dir, "home"));
afterAll(() => rmSync(dir, { recursive: true }));

const contents = (out: string) =>
  Object.fromEntries(readdirSync(out).map((name) => [name, readFileSync(join(out, name), "utf8")]));
const append = (out: string, name: string, value: unknown) =>
  appendWithin(out, name, (firstLine) => additionOf(value, name, firstLine));

test("a file is copied before it is replaced, unless a flow wrote all of it", () => {
  const out = mkdtempSync(join(dir, "out-"));
  const warn = vi.fn();
  writeFileSync(join(out, "a.md"), "mine");
  saveWithin(out, "a.md", "first", warn);
  append(out, "a.md", "more");
  saveWithin(out, "a.md", "second", warn);
  expect(contents(out)).toEqual({ "a.md": "second", "a.md.bak": "mine" });
  expect(warn.mock.calls).toEqual([[expect.stringContaining("a.md.bak")]]);

  writeFileSync(join(out, "a.md"), "edited by hand");
  append(out, "a.md", "more");
  saveWithin(out, "a.md", "third");
  expect(contents(out)).toEqual({ "a.md": "third", "a.md.bak": "mine", "a.md.2.bak": "edited by hand\nmore\n" });
});

test("rows are appended under the header that is there, and other columns are refused", () => {
  const out = mkdtempSync(join(dir, "out-"));
  append(out, "t.csv", [{ Name: "é", Price: 1 }]);
  append(out, "t.csv", { Price: 2, Name: "ü, b" });
  append(out, "t.csv", "Name,Price\nc,3\n");
  expect(() => append(out, "t.csv", [{ Cost: 4 }])).toThrow(/other columns/);
  append(out, "t.jsonl", [{ a: 1 }, { a: 2 }]);
  append(out, "t.jsonl", { a: 3 });
  expect(contents(out)).toEqual({
    "t.csv": '\ufeffName,Price\né,1\n"ü, b",2\nc,3\n',
    "t.jsonl": '{"a":1}\n{"a":2}\n{"a":3}\n',
  });
});

test("nothing is appended through a link", () => {
  const out = mkdtempSync(join(dir, "out-"));
  writeFileSync(join(dir, "elsewhere"), "as it was");
  symlinkSync(join(dir, "elsewhere"), join(out, "log.txt"));
  expect(() => append(out, "log.txt", "more")).toThrow(/is a link/);
  expect(readFileSync(join(dir, "elsewhere"), "utf8")).toBe("as it was");
});
