import { CsvError, parse, type Options } from "csv-parse/sync";
import { inputError } from "../input-file";
import { hasColumns, missingColumnError, type Table } from "./table";
import { filled, headerWithinLines, tableFrom, type FileRecord } from "./table-from-records";

const delimiters = [",", ";", "\t", "|"];
/** For a file of one column, whose commas are text. No text file holds it. */
const noDelimiter = "\0";

export interface Header {
  /** How many lines come before it. */
  skipped: number;
  delimiter: string;
  names: string[];
}

const common: Options = { record_delimiter: "\n", relax_column_count: true };
const strict: Options = { ...common, trim: true };
/** People type quotes inside a cell without doubling them. */
const relaxed: Options = {
  ...common,
  ltrim: true,
  relax_quotes: true,
  cast: (value, { quoting }) => (quoting ? value : value.trim()),
};

function attempt(text: string, options: Options): string[][] | undefined {
  try {
    return parse(text, options);
  } catch {
    return undefined;
  }
}

/** Each of the first lines as it reads with each delimiter. */
function readings(text: string): Header[] {
  const lines = text.slice(0, 200_000).split("\n");
  return lines.slice(0, headerWithinLines).flatMap((_, skipped) => {
    const rest = lines.slice(skipped, skipped + 10).join("\n");
    return delimiters.map((delimiter) => {
      const [names = []] =
        attempt(rest, { ...strict, delimiter, to: 1 }) ?? attempt(rest, { ...relaxed, delimiter, to: 1 }) ?? [];
      return { skipped, delimiter: names.length > 1 ? delimiter : noDelimiter, names };
    });
  });
}

/** The first line that names every wanted column. What stands above it is a title. */
export function findHeader(text: string, wanted: string[]): Header | undefined {
  const all = readings(text);
  const [first, ...later] = all.filter(({ names }) => hasColumns(names, wanted));
  if (!first || filled(first.names).length > 1) return first;
  // A title line such as "Prompt" looks like a one-column header, so a wider header just below it wins.
  const headsTable = ({ skipped, delimiter, names }: Header) => {
    const next = all.find((line) => line.skipped > skipped && line.delimiter === delimiter);
    return filled(names).length > 1 && next?.skipped === skipped + 1 && next.names.length === names.length;
  };
  return later.find((header) => header.skipped - first.skipped < 4 && headsTable(header)) ?? first;
}

function recordsOf(file: string, text: string, { skipped, delimiter }: Header): FileRecord[] {
  const lines = text.split("\n").slice(skipped);
  const read = (options: Options, check?: (source: string, line: number) => void) => {
    const records: FileRecord[] = [];
    let at = 0;
    const keep = (cells: string[]) => {
      const height = cells.join("").split("\n").length;
      if (height > 1) check?.(lines.slice(at, at + height).join("\n"), skipped + at + 1);
      records.push({ line: skipped + at + 1, cells });
      at += height;
      return null;
    };
    try {
      parse(lines.join("\n"), { ...options, delimiter, on_record: keep });
      return records;
    } catch (error) {
      if (error instanceof CsvError) return skipped + at + 1;
      throw error;
    }
  };
  const unclosed = (line: number) =>
    inputError(file, line, 'a quote opens a cell and is not closed. Close it, and write a quote in a cell as "".');

  const exact = read(strict);
  if (typeof exact !== "number") return exact;
  // A stray quote on one line is text. Across lines, it may have swallowed other rows.
  const lenient = read(relaxed, (source, line) => {
    if (!attempt(source, { ...strict, delimiter })) throw unclosed(line);
  });
  if (typeof lenient === "number") throw unclosed(lenient);
  return lenient;
}

/** Reads CSV or TSV. The columns that are wanted tell which line is the header, and so which delimiter it uses. */
export function readDelimited(file: string, text: string, wanted: string[]): Table {
  const header = findHeader(text, wanted);
  if (!header) {
    const widest = readings(text).reduce((a, b) => (filled(b.names).length > filled(a.names).length ? b : a));
    throw missingColumnError(file, widest.skipped + 1, wanted, filled(widest.names));
  }
  const [head = { line: 1, cells: [] }, ...below] = recordsOf(file, text, header);
  return tableFrom(file, head, below, wanted, ({ line, cells }, names) => {
    if (filled(cells.slice(names.length)).length > 0) {
      const mark = header.delimiter === "\t" ? "tab" : `"${header.delimiter}"`;
      const counts = `${cells.length} cells where the header has ${names.length}`;
      throw inputError(file, line, `the row has ${counts}. Put quotes around a cell that holds a ${mark}.`);
    }
    // A row with one cell is refused: it may be a note under the table, or the rest of an unquoted cell above.
    if (cells.length === 1 && names.slice(1).some((name) => name !== undefined && name !== "attach")) {
      const next = "Fill in the row, delete it, or put quotes around a cell that has a line break.";
      throw inputError(file, line, `the row has 1 cell where the header has ${names.filter(Boolean).length}. ${next}`);
    }
  });
}
