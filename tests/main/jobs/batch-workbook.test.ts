import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ExcelJS from "exceljs";
import { afterAll, describe, expect, test } from "vitest";
import { loadFlowRows, loadPrompts } from "../../../src/main/jobs/batch/load-prompts";

const dir = mkdtempSync(join(tmpdir(), "batch-workbook-"));
afterAll(() => rmSync(dir, { recursive: true }));

const caller = { signal: new AbortController().signal, progress: () => {} };
const prompts = async (params: object) => (await loadPrompts(params, caller)).rows.map(({ prompt }) => prompt);
const piped = (contents: string | Buffer) => ({ base64: Buffer.from(contents).toString("base64"), cwd: dir });

async function workbook(sheets: Record<string, ExcelJS.CellValue[][]>, edit?: (book: ExcelJS.Workbook) => void) {
  const book = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) book.addWorksheet(name).addRows(rows);
  edit?.(book);
  const file = join(dir, "book.xlsx");
  await book.xlsx.writeFile(file);
  return file;
}

describe("an .xlsx file", () => {
  test.each([false, true])("gives its cells as they show, and dates year first (1904: %s)", async (date1904) => {
    const cells: [ExcelJS.CellValue, string, string][] = [
      [0.1 + 0.2, "General", "0.3"],
      [123456789012345, "General", "123456789012345"],
      [42, "00000", "00042"],
      [0.15, "0%", "15%"],
      [1234.5, '"$"#,##0.00', "$1,234.50"],
      [new Date("2026-02-01Z"), "mm-dd-yy", "2026-02-01"],
      [new Date("2026-02-01T14:30Z"), "d/m/yy h:mm", "2026-02-01 14:30:00"],
      [14.5 / 24, "h:mm", "14:30"],
      [{ formula: "1-1", result: 0 }, "General", "0"],
      [{ richText: [{ text: "Two\n" }, { text: "runs", font: { bold: true } }] }, "General", "Two\nruns"],
      [{ text: "A link", hyperlink: "https://example.com" }, "General", "A link"],
      [false, "General", "FALSE"],
    ];
    const file = await workbook({ Data: [["prompt"], ...cells.map(([value]) => [value])] }, (book) => {
      book.properties.date1904 = date1904;
      cells.forEach(([, numFmt], at) => (book.worksheets[0].getCell(at + 2, 1).numFmt = numFmt));
    });
    expect(await prompts({ file })).toEqual(cells.map(([, , text]) => text));
  });

  test("is read from the one visible sheet that has the columns, below its title", async () => {
    const table = [["Report"], [], [null, "Group", "Prompt "], [null, "A", "One"], [], [null, null, "Two"]];
    const file = await workbook({ Notes: [["Read me"]], Old: [["group", "prompt"]], Data: table }, (book) => {
      book.worksheets[1].state = "hidden";
      book.worksheets[2].mergeCells("B4:B6");
      book.worksheets[2].getCell("C5").value = "Between";
    });
    expect(await prompts({ file, template: "{{group}} {{prompt}}" })).toEqual(["A One", "A Between", "A Two"]);
    expect(await prompts({ stdin: piped(readFileSync(file)) })).toEqual(["One", "Between", "Two"]);
  });

  test("has no row of totals or units sent as a prompt", async () => {
    const [head, ...rows] = [
      ["item", "city", "price"],
      ["Tea", "Oslo", 1],
      ["Milk", "Rome", 2.5],
    ];
    const read = async (...all: ExcelJS.CellValue[][]) =>
      prompts({ file: await workbook({ Data: [head, ...all] }), template: "{{item}} {{price}}" });
    await expect(read(...rows, ["Summe", null, 3.5])).rejects.toThrow("line 4: the row looks like a total");
    await expect(read([null, null, "EUR"], ...rows)).rejects.toThrow("line 2: the row looks like the columns' units");
    expect(await read(...rows, ["Total", "Paris", 3.5])).toEqual(["Tea 1", "Milk 2.5", "Total 3.5"]);
  });

  test("that is ambiguous, or has an error in a cell that is used, is refused with the cause", async () => {
    const broken = [
      ["prompt", "price"],
      ["Three", { formula: "1/0", result: { error: "#DIV/0!" } }],
    ] as const;
    const file = await workbook({ May: [["prompt"], ["One"]], June: broken.map((row) => [...row]) });
    await expect(prompts({ file })).rejects.toThrow(/"May", "June" all have these columns. Choose one with --sheet/);
    expect(await prompts({ file, sheet: "june" })).toEqual(["Three"]);
    await expect(prompts({ file, template: "{{price}}" })).rejects.toThrow("line 2: B2 shows #DIV/0!");
    await expect(prompts({ file, template: "{{cost}}" })).rejects.toThrow('there is no column "cost"');
  });
});

test.each([
  "One, two\nThree, four\n",
  'id,prompt\n1,"One, two"\n2,"Three, four"\n',
  "Title\n\nid;prompt\n1;One, two\n2;Three, four\n",
  '{"prompt": "One, two"}\n{"prompt": "Three, four"}\n',
  '[\n  "One, two",\n  "Three, four"\n]\n',
])("stdin is read as what it holds (%#)", async (text) => {
  expect(await prompts({ stdin: piped(text) })).toEqual(["One, two", "Three, four"]);
});

test("a piped table with no prompt column is not sent line by line", async () => {
  await expect(prompts({ stdin: piped("title,year\nEmma,1815\n") })).rejects.toThrow(/stdin, line 1: .*no column/);
});

test("a flow is checked with each row's values before anything runs", async () => {
  const flow = join(dir, "flow.yaml");
  const load = async (csv: string, steps = '- { ask: "{{Unit Price}} {{tone}} {{row}}", target: "{{site}}" }') => {
    writeFileSync(flow, `vars: { tone: dry }\nsteps:\n  ${steps}`);
    const checkTarget = (name?: string) => expect(name, "There is no such target").toBe("demo");
    const { tasks } = await loadFlowRows({ stdin: piped(csv), flow }, [undefined], checkTarget, caller);
    return tasks.map(({ flows }) => flows[0].vars);
  };
  const header = "unit_price,Tone,site\n";
  expect(await load(`${header}5,,demo\n6,warm,demo`)).toEqual([
    { row: 1, "Unit Price": "5", tone: "dry", site: "demo" },
    { row: 2, "Unit Price": "6", tone: "warm", site: "demo" },
  ]);
  await expect(load(`${header}5,,demo\n,warm,demo`)).rejects.toThrow('stdin, line 3: "Unit Price" is empty');
  await expect(load(`${header}5,,demo\n6,,other`)).rejects.toThrow(/stdin, line 3: .*line 3: There is no such target/);
  await expect(load("price,site\n5,demo")).rejects.toThrow(/no column "Unit Price".*\n.*flow.yaml, line 3/);
  const appends = '- { save: results.csv, value: "{{site}}", append: true }';
  await expect(load(`${header}5,,demo`, appends)).rejects.toThrow(/line 3: results.csv is the batch's own/);
});
