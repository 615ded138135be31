import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import iconv from "iconv-lite";
import { afterAll, expect, test } from "vitest";
import { loadPrompts } from "../../../src/main/jobs/batch/load-prompts";
import { zipOf } from "../archive/fixtures";

const dir = mkdtempSync(join(tmpdir(), "encodings-"));
afterAll(() => rmSync(dir, { recursive: true }));

async function load(name, contents, encoding?) {
  const file = join(dir, name);
  writeFileSync(file, contents);
  const warnings = [];
  const { rows } = await loadPrompts({ file, encoding }, { progress: ({ message }) => warnings.push(message) });
  return { prompts: rows.map(({ prompt }) => prompt), warnings };
}
const csv = (prompts) => `id,prompt\r\n${prompts.map((prompt, at) => `${at},"${prompt}"\r\n`).join("")}`;

test.each([
  ["windows-1251", ["Привет, мир"]],
  ["windows-1251", ["Explain the difference between threads and processes", "Переведи на английский: доброе утро"]],
  ["Shift_JIS", ["日本語"]],
  ["Shift_JIS", ["東京の天気を教えてください", "再帰とは何ですか"]],
  ["GB18030", ["请解释一下什么是递归"]],
  ["EUC-KR", ["재귀가 무엇인지 설명해 주세요"]],
  ["windows-1250", ["Wyjaśnij, czym jest rekurencja, proszę"]],
  ["windows-1252", ["Über die Größe"]],
  ["windows-1252", ["Write a résumé for a naïve café owner", "It’s 6 €"]],
])("a CSV in %s reads right, with a warning: %j", async (encoding, prompts) => {
  expect(await load("a.csv", iconv.encode(csv(prompts), encoding))).toEqual({
    prompts,
    warnings: [expect.stringMatching(`a.csv is not Unicode.* read as ${encoding}\\..*--encoding`)],
  });
});

test.each(["utf-8", "utf-16le", "utf-16be"])("%s with no byte order mark needs no warning", async (encoding) => {
  const prompts = ["café 日本語"];
  expect(await load("a.csv", iconv.encode(csv(prompts), encoding))).toEqual({ prompts, warnings: [] });
});

test("a bad byte in a UTF-8 file spoils only itself, and its line is named", async () => {
  expect(await load("a.txt", Buffer.concat([Buffer.from("café 日本語\nna"), Buffer.from("ïve", "latin1")]))).toEqual({
    prompts: ["café 日本語", "na\ufffdve"],
    warnings: [expect.stringContaining("line 2: bytes that are not UTF-8")],
  });
});

test("an encoding that is named is used without a warning, but not on UTF-8", async () => {
  for (const saved of ["cp866", "utf-8"])
    expect(await load("a.txt", iconv.encode("да", saved), "cp866")).toEqual({ prompts: ["да"], warnings: [] });
  await expect(load("a.txt", "Hi", "klingon")).rejects.toMatchObject({
    code: "E014",
    message: expect.stringContaining('"klingon" is not a known encoding'),
  });
});

const rtf = "{\\rtf1\\ansi\\ansicpg1252\n\\f0\\fs24 \\cf0 Why?\\\nHow?}";
const workbook =
  '<Types><Override ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>';

test.each([
  ["a.rtf", rtf, /Rich Text.*Save it as plain text/],
  ["renamed.txt", rtf, /Rich Text/],
  ["a.pdf", "%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", /PDF.*Copy its text/],
  ["a.xlsx", await zipOf({ "[Content_Types].xml": Buffer.from(workbook) }), /spreadsheet.*CSV/],
  ["a.doc", Buffer.from("d0cf11e0a1b11ae10000", "hex"), /older Word or Excel/],
  ["a.fodt", '<?xml version="1.0"?>\n<document/>', /XML document/],
  ["a.html", "<html>\n<p>Why?</p>\n</html>", /HTML/],
])("%s is refused as a document", async (name, contents, words) => {
  await expect(load(name, contents)).rejects.toMatchObject({ code: "E014", message: expect.stringMatching(words) });
});

test.each(["BMW or Audi?", "GIF or PNG?", "SQLite or Postgres?", "<b> or <strong>?"])(
  "%j is a prompt",
  async (line) => {
    expect((await load("a.txt", line)).prompts).toEqual([line]);
  },
);
