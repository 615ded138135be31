import { stringify } from "csv-stringify/sync";
import { asText } from "./template";

const formula = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const number = /^[+-]?\d+([.,]\d+)*%?$/;

/** CSV that a spreadsheet opens as it is meant: no cell runs as a formula, and accents survive. */
export function toCsv(rows: unknown[][]): string {
  const inert = (text: string) => (formula.test(text) && !number.test(text) ? `'${text}` : text);
  // Where the list separator is a semicolon or a tab, an unquoted one would begin a new cell.
  const csv = stringify(
    rows.map((row) => row.map((cell) => inert(asText(cell)))),
    { quoted_match: /[;\t\r\n]/ },
  );
  // Excel takes a file without the mark for Windows-1252, which only matters beyond ASCII.
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv;
}
