import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, describe, expect, test } from "vitest";
import { textFileInput } from "../../../src/main/jobs/batch/batch-input";
import { readPrompts, toTasks } from "../../../src/main/jobs/batch/plan";
import { showsPrompt } from "../../../src/shared/echo";
import { toCsv } from "../../../src/main/jobs/write-csv";
import { savedWays } from "./saved-ways";

const dir = mkdtempSync(join(tmpdir(), "batch-input-"));
afterAll(() => rmSync(dir, { recursive: true }));

function file(name: string, contents: string | Buffer) {
  writeFileSync(join(dir, name), contents);
  return join(dir, name);
}
const prompts = (name: string, contents: string | Buffer, template?: string) =>
  readPrompts(textFileInput(file(name, contents)), template).rows.map(({ prompt }) => prompt);

const wanted = ["Café, “au lait”; why?", 'Two\n  lines, one "quoted"', "Plain"];
const quoted = ['"Café, “au lait”; why?"', '"Two\n  lines, one ""quoted"""', "Plain"];
const table = (between: string, header = ["id", "prompt"], end = "") =>
  [header, ...quoted.map((cell, at) => [at + 1, cell])].map((row) => `${row.join(between)}${end}\n`).join("");
const jsonl = wanted.map((prompt, at) => `${JSON.stringify({ id: String(at + 1), prompt })}\n`).join("");

describe("a file as people save it reads as the clean one does", () => {
  const encoded = Object.entries(savedWays).flatMap(([way, save]) => [
    [`CSV with ${way}`, "a.csv", save(table(","))],
    [`TSV with ${way}`, "a.tsv", save(table("\t"))],
    [`JSON Lines with ${way}`, "a.jsonl", save(jsonl)],
  ]);
  test.each([
    ...encoded,
    ["comments and trailing commas", "a.jsonl", `// Prompts\n${jsonl.replaceAll("}\n", ",},\n")}`],
    ["semicolons", "a.csv", table(";")],
    ["a sep= line", "a.csv", `sep=;\n${table(";")}`],
    ["a table saved as .txt", "a.txt", `Questions\n${table("\t")}`],
    ["a title", "a.csv", `"Draft" prompts, by Ann; 12" ruler\n,\n${table(",")}`],
    ["a title that is the column's name", "a.csv", `Prompt,\n\n${table(",")}`],
    ["header case and spaces", "a.csv", table(",", [" ID", " Prompt\u00a0"])],
    ["spaces around delimiters", "a.csv", table(" , ")],
    ["trailing delimiters", "a.csv", table(",", undefined, ",,")],
    ["empty rows and a repeated header", "a.csv", table(",").replace("3,", ",\n\nid,prompt\n3,")],
    [
      "a JSON array",
      "a.json",
      JSON.stringify(
        jsonl
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line)),
        null,
        2,
      ),
    ],
  ] as [string, string, string][])("%s", (_, name, contents) => {
    const { columns, rows } = readPrompts(textFileInput(file(name, contents)));
    expect(columns).toEqual(["id", "prompt"]);
    expect(rows.map(({ number, cells, prompt }) => [number, cells.get("id"), prompt])).toEqual(
      wanted.map((prompt, at) => [at + 1, String(at + 1), prompt]),
    );
  });
});

test("in a single column, and in plain text, commas and quotes are part of the prompt", () => {
  const lines = ["Hello, world; again", '"Hello" in French?', 'A 12" ruler'];
  expect(prompts("a.csv", `prompt\n${lines.join("\n")}`)).toEqual(lines);
  expect(prompts("a.txt", lines.join("\n\n"))).toEqual(lines);
});

test("a template fills each mark once, by a name in any case or spacing", () => {
  const template = "{{ first_name }}: {{NOTE}} \\{{kept}}";
  expect(prompts("a.csv", "First Name,note\nAda,{{note}} $&", template)).toEqual(["Ada: {{note}} $& {{kept}}"]);
  expect(prompts("a.jsonl", '{"id":12345678901234567890,"tags":["a"]}', "{{id}} {{tags}}")).toEqual([
    '12345678901234567890 ["a"]',
  ]);
});

test.each([
  ["a.csv", "id,question\n1,Why?", /line 1: there is no column "prompt"; it has "id", "question"/],
  ["a.csv", "prompt,Prompt\na,b", /line 1: two columns are named "prompt"/],
  ["a.csv", 'id,prompt\n1,"a\nb"\n2,Hello, world', /line 4: the row has 3 cells where the header has 2/],
  ["a.csv", "prompt,topic\nWhy?,x\nExported on Monday", /line 3: the row has 1 cell/],
  ["a.csv", 'id,prompt\n1,ok\n2,"open\n3,next', /line 3: a quote opens a cell/],
  ["a.csv", 'id,prompt\n1,"open\n2,"next"\n3,last', /line 2: a quote opens a cell/],
  ["a.csv", "id,prompt\n1,\n", /line 2: "prompt" is empty/],
  ["a.csv", "id,prompt\n", /no rows/],
  ["a.csv", " \n", /it is empty/],
  ["a.csv", "PK\x03\x04\x14\0\0\0", /not a text file/],
  ["a.jsonl", '{"prompt":"a"}\n{"prompt":', /line 2: it is not a JSON object/],
  ["a.jsonl", '{"prompt":"a"}\n\n{"text":"b"}', /line 3: the row has no "prompt"/],
])("%s holding %j is refused", (name, contents, words) => {
  expect(() => prompts(name, contents)).toThrow(
    expect.objectContaining({ code: "E014", message: expect.stringMatching(words) }),
  );
});

test("a row's key follows what is sent, not where the row stands", () => {
  const keys = (contents: string) => {
    const path = file("keys.csv", contents);
    return toTasks(path, readPrompts(textFileInput(path)).rows, undefined).map(({ key }) => key);
  };
  file("note.txt", "one");
  const [a, again, attached] = keys("prompt,attach\na\na\na,note.txt");
  expect(new Set([a, again, attached]).size).toBe(3);
  expect(keys("id;prompt;attach\n1;a;note.txt\n2;a;")).toEqual([attached, a]);
  file("note.txt", "two");
  expect(keys("prompt,attach\na,note.txt")).not.toEqual([attached]);
});

test("a conversation of another row from the same template is not this row's", () => {
  const start = "Summarise the following paper in three short sentences for a newcomer, please: ";
  const task = { prompt: `${start}On Growth and Form, second edition`, files: [] };
  expect(showsPrompt(task.prompt, task, false)).toBe(true);
  expect(showsPrompt(`${start}On Liberty`, task, false)).toBe(false);
  expect(showsPrompt(`${start}… Show more`, task, true)).toBe(true);
});

test("cells that a spreadsheet would run are written as text, and numbers stay numbers", () => {
  const cells = ["=1+1", " @SUM(A1)", "- item", "+cmd|x", "-5.5", "a;=1", "é"];
  expect(parse(toCsv([cells]), { bom: true })).toEqual([
    ["'=1+1", "' @SUM(A1)", "'- item", "'+cmd|x", "-5.5", "a;=1", "é"],
  ]);
  expect(toCsv([["a;=1"]])).toBe('"a;=1"\n');
});
