import { parse } from "csv-parse/sync";
import { BridgeError } from "../../../shared/errors";
import { asText } from "../template";
import { toCsv } from "../write-csv";

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isTable = (value: unknown, name: string) => typeof value === "object" && value !== null && /\.csv$/i.test(name);

/** An object is one row, and a list of plain values is one column. */
function tableOf(value: unknown): { columns: string[]; rows: Record<string, unknown>[] } {
  const rows = [value].flat().map((row) => (isRecord(row) ? row : { value: row }));
  return { columns: [...new Set(rows.flatMap(Object.keys))], rows };
}

const cellsOf = (rows: Record<string, unknown>[], columns: string[]) =>
  rows.map((row) => columns.map((column) => row[column]));

/** A table or a list goes by the file's extension; any other value is written as it is. */
export function contentsOf(value: unknown, name: string): string {
  if (isTable(value, name)) {
    const { columns, rows } = tableOf(value);
    return toCsv([columns, ...cellsOf(rows, columns)]);
  }
  if (/\.(jsonl|ndjson)$/i.test(name) && typeof value === "object")
    return [value]
      .flat()
      .map((item) => `${JSON.stringify(item)}\n`)
      .join("");
  const isLines = Array.isArray(value) && value.every((item) => typeof item === "string") && !/\.json$/i.test(name);
  const text = isLines ? value.join("\n") : typeof value === "object" ? JSON.stringify(value, null, 2) : asText(value);
  return text.endsWith("\n") ? text : `${text}\n`;
}

export function checkAppendable(name: string): void {
  if (/\.json$/i.test(name))
    throw new BridgeError("E014", "A .json file would no longer be JSON after `append`. Use a .jsonl or a .csv.");
}

/** What `append` adds to a file that begins with this line. A table's rows go under the header that is there. */
export function additionOf(value: unknown, name: string, firstLine: string): string {
  if (!firstLine) return contentsOf(value, name);
  if (!isTable(value, name)) {
    // A table that was captured with `format: csv` is text, and brings its header along.
    const text = contentsOf(value, name).replace(/^\ufeff/, "");
    const header = `${firstLine.replace(/^\ufeff/, "")}\n`;
    return /\.csv$/i.test(name) && text !== header && text.startsWith(header) ? text.slice(header.length) : text;
  }
  const { columns, rows } = tableOf(value);
  const [header = []] = parse(firstLine, { bom: true, relax_quotes: true });
  if (!columns.every((column) => header.includes(column)))
    throw new BridgeError("E014", `${name} has other columns than these rows. Save them in another file.`, {
      actual: columns.join(", "),
    });
  return toCsv(cellsOf(rows, header)).replace(/^\ufeff/, "");
}
