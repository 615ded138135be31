import iconv from "iconv-lite";
import { afterAll, expect, test } from "vitest";
import { Bridge } from "../support";
import { expectFailure } from "../support/expect-failure";
import { chatGpt } from "../main/archive/fixtures";

const bridge = new Bridge();
afterAll(() => bridge.dispose());

const russian = "Объясни рекурсию простыми словами";
const warning = /not Unicode, so it was read as windows-1251.*--encoding/;

test("one Latin-1 byte in piped input spoils only itself", async () => {
  const { site, run } = await bridge.target();
  const stdin = Buffer.concat([Buffer.from("café 日本語 na"), Buffer.from("ïve", "latin1")]);
  expect(await run(["ask"], { stdin })).toMatchObject({ code: 0, stderr: expect.stringContaining("not UTF-8") });
  expect(site.prompts).toEqual(["café 日本語 na\ufffdve"]);
});

test("batch --check reads a legacy CSV with a warning, takes --encoding, and refuses an RTF", async () => {
  const file = bridge.file("a.csv", iconv.encode(`prompt\n${russian}\n`, "windows-1251"));
  const check = (...args) => bridge.run(["batch", "--check", ...args]);
  const read = { code: 0, stdout: `1\t${russian}\n` };
  expect(await check(file)).toMatchObject({ ...read, stderr: expect.stringMatching(warning) });
  expect(await check(file, "--encoding", "cp1251")).toMatchObject({ ...read, stderr: "" });
  expectFailure(await check(file, "--encoding", "klingon"), "E014", "not a known encoding");
  expectFailure(await check(bridge.file("a.rtf", "{\\rtf1\\ansi\nWhy?}")), "E014", "Rich Text");
});

test.each([
  [["run", "--check"], "a.yaml", `target: demo\nsteps:\n  - ask: ${russian}\n`],
  [["import"], "a.json", JSON.stringify([chatGpt("c", "T", [russian])])],
  [
    ["act", "--dry-run", "-t", "demo", "--file"],
    "steps.json",
    JSON.stringify({ action: "type", locator: { role: "textbox" }, text: russian }),
  ],
])("%j warns of a guess, and not with --encoding", async (command, name, text) => {
  const args = [...command, bridge.file(name, iconv.encode(text, "windows-1251"))];
  expect(await bridge.run(args)).toMatchObject({ code: 0, stderr: expect.stringMatching(warning) });
  const named = await bridge.run([...args, "--encoding", "windows-1251"]);
  expect(named).toMatchObject({ code: 0, stderr: expect.not.stringContaining("Unicode") });
});
