import { inputError } from "../input-file";
import { asText } from "../template";
import { columnKey, hasColumns, missingColumnError, type Table } from "./table";
import { filled, headerWithinLines, tableFrom, type FileRecord } from "./table-from-records";

/** A cell that holds an error in place of a value. */
export class UnusableCell {
  constructor(readonly problem: string) {}
}

export interface Sheet {
  name: string;
  hidden: boolean;
  /** The rows that are not empty. */
  rows: { line: number; hidden: boolean; cells: (string | UnusableCell)[] }[];
}

export interface SheetChoice {
  /** The sheet's name, if the person gave one. */
  sheet?: string;
  warn?: (message: string) => void;
}

const textsOf = ({ cells }: Sheet["rows"][number]) => cells.map((cell) => (typeof cell === "string" ? cell : ""));
const quoted = (sheets: Sheet[]) => sheets.map(({ name }) => `"${name}"`).join(", ");

/** The first row that names every wanted column. A title such as "Prompt" gives way to a wider header just below it. */
function headerIndex({ rows }: Sheet, wanted: string[]): number {
  const top = rows.slice(0, headerWithinLines).map(textsOf);
  const first = top.findIndex((names) => hasColumns(names, wanted));
  if (filled(top[first] ?? []).length !== 1) return first;
  const wider = top.findIndex(
    (names, at) => at > first && at - first < 4 && filled(names).length > 1 && hasColumns(names, wanted),
  );
  return wider === -1 ? first : wider;
}

function chooseSheet(file: string, sheets: Sheet[], wanted: string[], name: string | undefined): Sheet {
  const open = sheets.filter((sheet) =>
    name === undefined ? !sheet.hidden : columnKey(sheet.name) === columnKey(name),
  );
  if (open.length === 0)
    throw inputError(file, undefined, `it has no such sheet. Give --sheet one of ${quoted(sheets)}.`);
  const fitting = open.filter((sheet) => headerIndex(sheet, wanted) !== -1);
  if (fitting.length > 1)
    throw inputError(file, undefined, `the sheets ${quoted(fitting)} all have these columns. Choose one with --sheet.`);
  if (fitting[0]) return fitting[0];
  const top = open.flatMap(({ rows }) => rows.slice(0, headerWithinLines));
  if (top.length === 0) throw inputError(file, undefined, "it is empty. Put some prompts in it.");
  const widest = top.reduce((a, b) => (filled(textsOf(b)).length > filled(textsOf(a)).length ? b : a));
  throw missingColumnError(file, widest.line, wanted, filled(textsOf(widest)));
}

const isNumber = (text: string) => /^[^\p{L}\d]*\d[^\p{L}]*$/u.test(text);

/** Refuses a last row that adds up the others, or a first one that gives their units. Either would be sent as a prompt. */
function checkEdgeRows(file: string, { columns, rows }: Table): void {
  if (rows.length < 3) return;
  const texts = rows.map(({ cells }) => columns.map((column) => asText(cells.get(column))));
  const [first = [], last = []] = [texts[0], texts.at(-1)];
  const amount = (text = "") => Number(text.replace(/[^\d.-]/g, ""));
  const addsUp = (text: string, at: number) => {
    const sum = texts.slice(0, -1).reduce((total, row) => total + amount(row[at]), 0);
    return isNumber(text) && sum !== 0 && Math.abs(sum - amount(text)) < 0.01;
  };
  const words = filled(last).filter((text) => !isNumber(text));
  if (words.length <= 1 && filled(last).length < filled(first).length && last.some(addsUp))
    throw inputError(file, rows.at(-1)?.line, "the row looks like a total of those above. Delete it, or fill it in.");
  const isUnit = (text: string, at: number) =>
    text.length <= 12 && !isNumber(text) && texts.slice(1).every((row) => isNumber(row[at] ?? ""));
  if (first.includes("") && first.every((text, at) => text === "" || isUnit(text, at)))
    throw inputError(file, rows[0]?.line, "the row looks like the columns' units. Delete it, or fill it in.");
}

/** The table on the one sheet that has the wanted columns. An error in a cell that may be `used` is refused. */
export function tableInSheets(
  file: string,
  sheets: Sheet[],
  wanted: string[],
  used: string[],
  choice: SheetChoice,
): Table {
  const sheet = chooseSheet(file, sheets, wanted, choice.sheet);
  const [head = { line: 1, hidden: false, cells: [] }, ...below] = sheet.rows.slice(headerIndex(sheet, wanted));
  const names = textsOf(head);
  for (const { line, cells } of below) {
    const isUsed = (at: number) => used.some((name) => columnKey(name) === columnKey(names[at] ?? ""));
    const unusable = cells.find((cell, at) => cell instanceof UnusableCell && isUsed(at));
    if (unusable instanceof UnusableCell) throw inputError(file, line, unusable.problem);
  }
  const hidden = below.filter((row) => row.hidden);
  if (hidden[0])
    choice.warn?.(`${file}, line ${hidden[0].line}: rows that are hidden or filtered out are in the batch too.`);
  const width = below.reduce((widest, { cells }) => Math.max(widest, cells.length), names.length);
  const recordOf = (row: Sheet["rows"][number]): FileRecord => {
    const texts = textsOf(row);
    return { line: row.line, cells: Array.from({ length: width }, (_, at) => texts[at] ?? "") };
  };
  const table = tableFrom(file, recordOf(head), below.map(recordOf), wanted);
  checkEdgeRows(file, table);
  return table;
}
