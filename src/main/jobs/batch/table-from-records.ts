import { inputError } from "../input-file";
import { columnKey, type Row, type Table } from "./table";

/** How far down a file its header may be. */
export const headerWithinLines = 30;

/** A line of a CSV file, or a row of a sheet. */
export interface FileRecord {
  line: number;
  cells: string[];
}

export const filled = (cells: string[]) => cells.filter((cell) => cell.trim() !== "");

function columnsOf(file: string, head: FileRecord, records: FileRecord[], used: string[]): (string | undefined)[] {
  const seen = new Set<string>();
  return head.cells.map((cell, index) => {
    const name = cell.trim().replace(/\s+/g, " ").toLowerCase();
    if (!name) return records.some(({ cells }) => cells[index]?.trim()) ? `column ${index + 1}` : undefined;
    const key = columnKey(name);
    if (seen.has(key) && used.some((wanted) => columnKey(wanted) === key))
      throw inputError(file, head.line, `two columns are named "${name}". Rename one.`);
    const unique = seen.has(key) ? `${name} ${index + 1}` : name;
    seen.add(key);
    return unique;
  });
}

/** The records below a header, without those that are empty or repeat it. `check` may refuse a record. */
export function tableFrom(
  file: string,
  head: FileRecord,
  below: FileRecord[],
  wanted: string[],
  check?: (record: FileRecord, names: (string | undefined)[]) => void,
): Table {
  const isBlank = ({ cells }: FileRecord) => /^[\s,;]*$/.test(cells.join(""));
  const signature = ({ cells }: FileRecord) => filled(cells).map(columnKey).join();
  const repeatsHeader = (record: FileRecord) => filled(head.cells).length > 1 && signature(record) === signature(head);
  const records = below.filter((record) => !isBlank(record) && !repeatsHeader(record));
  const names = columnsOf(file, head, records, [...wanted, "attach"]);
  const rows = records.map((record): Row => {
    check?.(record, names);
    const { line, cells } = record;
    return { line, cells: new Map(names.flatMap((name, index) => (name ? [[name, cells[index] ?? ""]] : []))) };
  });
  return { columns: names.filter((name) => name !== undefined), rows };
}
