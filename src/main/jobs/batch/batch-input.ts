import { dirname } from "node:path";
import { fileTypeFromBuffer } from "file-type";
import type { Decoding } from "../../../node/text-file";
import { BridgeError } from "../../../shared/errors";
import type { ParsedParams } from "../../../shared/methods";
import { documentType, refuseType } from "../documents";
import { inputError, readBytes, readInput, textFrom } from "../input-file";
import { parseTable } from "./read-table";
import { tableInSheets } from "./sheets";
import { hasColumns, missingColumnError, type Table } from "./table";

const maxMegabytes = 50;
const isWorkbook = (type: string | undefined, name: string) =>
  /^xl[st][xm]$/.test(type ?? "") || (type === "zip" && /\.xls[xm]$/i.test(name));

/** Where a batch's rows come from. */
export interface BatchInput {
  /** For messages: the file's path, or "stdin". */
  name: string;
  /** What the paths in it are relative to. */
  folder: string;
  /** Its rows. It must have the wanted columns, and other columns may be `used` if it has them. */
  table(wanted: string[], used?: string[]): Table;
}

function inputOf(name: string, folder: string, read: (wanted: string[], used: string[]) => Table): BatchInput {
  const table = (wanted: string[], used: string[] = []) => {
    const { columns, rows } = read(wanted, [...wanted, ...used, "attach"]);
    if (rows.length === 0) throw inputError(name, undefined, "it has no rows. Add some below the header.");
    if (!hasColumns(columns, wanted)) throw missingColumnError(name, undefined, wanted, columns);
    return { columns, rows };
  };
  return { name, folder, table };
}

export function textFileInput(file: string, decoding?: Decoding): BatchInput {
  const text = readInput(file, maxMegabytes, decoding);
  return inputOf(file, dirname(file), (wanted) => parseTable(file, text, wanted));
}

/** Opens the file or the piped bytes that a caller gives, as a workbook or as text. */
export async function openInput(
  { file, stdin, sheet }: Pick<ParsedParams<"batch.check">, "file" | "stdin" | "sheet">,
  decoding: Decoding,
): Promise<BatchInput> {
  if ((file === undefined) === (stdin === undefined)) throw new BridgeError("E014", "Give a batch a file or stdin.");
  const name = file ?? "stdin";
  const folder = stdin?.cwd ?? dirname(name);
  const piped = stdin && Buffer.from(stdin.base64, "base64");
  const type = piped ? (await fileTypeFromBuffer(piped))?.ext : await documentType(name);
  if (isWorkbook(type, name)) {
    const sheets = await (await import("./read-workbook")).readWorkbook(name, piped ?? readBytes(name, maxMegabytes));
    const choice = { sheet, warn: decoding.warn };
    return inputOf(name, folder, (wanted, used) => tableInSheets(name, sheets, wanted, used, choice));
  }
  refuseType(name, type);
  if (sheet !== undefined) throw inputError(name, undefined, "it is not an .xlsx file. Leave out --sheet.");
  if (!piped) return textFileInput(name, decoding);
  const text = textFrom(name, piped, decoding);
  return inputOf(name, folder, (wanted) => parseTable(name, text, wanted, { piped: true }));
}

/** Reads the input by the first of these headers that it has, or fails as it does for the first. */
export function firstTable(input: BatchInput, headers: string[][], used: string[]): Table {
  const faults: unknown[] = [];
  for (const wanted of headers) {
    try {
      return input.table(wanted, used);
    } catch (error) {
      faults.push(error);
    }
  }
  throw faults[0];
}
