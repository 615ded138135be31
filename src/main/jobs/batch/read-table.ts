import { extname } from "node:path";
import type { Decoding } from "../../../node/text-file";
import { inputError, readInput } from "../input-file";
import { findHeader, readDelimited } from "./read-delimited";
import { columnKey, missingColumn, type Row, type Table } from "./table";

const maxMegabytes = 50;

/** Reads a batch's input, which must have the wanted columns. */
export function readTable(file: string, wanted: string[], decoding?: Decoding): Table {
  const text = readInput(file, maxMegabytes, decoding);
  if (text.trim() === "") throw inputError(file, undefined, "it is empty. Put some prompts in it.");
  const table = parseTable(file, text, wanted);
  if (table.rows.length === 0) throw inputError(file, undefined, "it has no rows. Add some below the header.");
  if (!wanted.every((name) => table.columns.some((column) => columnKey(column) === columnKey(name))))
    throw inputError(file, undefined, missingColumn(wanted, table.columns));
  return table;
}

function parseTable(file: string, text: string, wanted: string[]): Table {
  const extension = extname(file).toLowerCase();
  if (/^\.(jsonl?|ndjson)$/.test(extension) || /^\s*\{\s*"[^\n]*\}\s*(\n|$)/.test(text)) return readJson(file, text);
  if (/^\.(csv|tsv|tab)$/.test(extension)) return readDelimited(file, text, wanted);
  // Spreadsheets also save their tables as .txt.
  const header = findHeader(text, wanted);
  const onTop = header?.skipped === text.split("\n").findIndex((line) => line.trim() !== "");
  if (header && (onTop || header.delimiter === "\t")) return readDelimited(file, text, wanted);
  const rows = linesOf(text).map(({ line, source }) => ({ line, cells: new Map([["prompt", source]]) }));
  return { columns: ["prompt"], rows };
}

function linesOf(text: string) {
  return text
    .split("\n")
    .flatMap((source, index) => (source.trim() ? [{ line: index + 1, source: source.trim() }] : []));
}

/** A long id would lose its last digits as a number. */
function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER ? (context?.source ?? value) : value;
}

function parseJson(source: string): unknown {
  try {
    return JSON.parse(source, keepDigits);
  } catch {
    return undefined;
  }
}

function readJson(file: string, text: string): Table {
  const whole = parseJson(text);
  const items =
    whole === undefined
      ? linesOf(text)
          .filter(({ source }) => !/^(\/\/|#)/.test(source))
          .map(({ line, source }) => ({ line, value: parseJson(source.replace(/,?\s*\},?$/, "}")) }))
      : [whole].flat().map((value, index) => ({ line: index + 1, value }));
  const columns = new Map<string, string>();
  const rows = items.map(({ line, value }): Row => {
    const record = typeof value === "string" ? { prompt: value } : value;
    if (typeof record !== "object" || record === null || Array.isArray(record)) {
      const example = '{"prompt": "…"}';
      if (whole !== undefined) throw inputError(file, undefined, `item ${line} is not an object such as ${example}.`);
      throw inputError(file, line, `it is not a JSON object. Write one such as ${example} on each line.`);
    }
    const cells = new Map<string, unknown>();
    for (const [given, cell] of Object.entries(record)) {
      const key = columnKey(given);
      const name = columns.get(key) ?? (key === "prompt" || key === "attach" ? key : given.trim());
      if (cells.has(name)) throw inputError(file, line, `two keys are named "${name}". Rename one.`);
      columns.set(key, name);
      cells.set(name, cell);
    }
    return { line, cells };
  });
  return { columns: [...columns.values()], rows };
}
