import { extname } from "node:path";
import { inputError } from "../input-file";
import { findHeader, readDelimited } from "./read-delimited";
import { columnKey, type Row, type Table } from "./table";
import { filled } from "./table-from-records";

/** A first line such as `title,year`, above another with commas. In a sentence, a space follows the comma. */
const looksDelimited = /^\s*"?[\p{L}\p{N}_ -]{1,40}"?(?:([,;\t])"?[\p{L}_][\p{L}\p{N}_ -]{0,40}"?)+\n.*\1/u;

/** Reads text as the table that it is. What is `piped` has no extension to say so. */
export function parseTable(file: string, text: string, wanted: string[], { piped = false } = {}): Table {
  if (text.trim() === "") throw inputError(file, undefined, "it is empty. Put some prompts in it.");
  if (piped && /^\s*(\{\s*"|\[\s*[{"])/.test(text)) return readJson(file, text);
  const extension = extname(file).toLowerCase();
  if (/^\.(jsonl?|ndjson)$/.test(extension) || /^\s*\{\s*"[^\n]*\}\s*(\n|$)/.test(text)) return readJson(file, text);
  if (/^\.(csv|tsv|tab)$/.test(extension)) return readDelimited(file, text, wanted);
  // Spreadsheets also save their tables as .txt.
  const header = findHeader(text, wanted);
  const onTop = header?.skipped === text.split("\n").findIndex((line) => line.trim() !== "");
  if (header && (onTop || header.delimiter === "\t")) return readDelimited(file, text, wanted);
  if (piped && (filled(header?.names ?? []).length > 1 || looksDelimited.test(text)))
    return readDelimited(file, text, wanted);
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
