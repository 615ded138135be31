import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { BridgeError, messageOf } from "../../../shared/errors";
import { limits } from "../../../shared/limits";
import { checkAttachment, type Attachment } from "../../send/attachment-file";
import { inputError } from "../input-file";
import type { JsonAnswer } from "../prompts/json-answer";
import { asText, fill, namesIn } from "../template";
import type { BatchInput } from "./batch-input";
import { columnKey, type Row, type Table } from "./table";

export interface PromptRow extends Row {
  /** From 1, not counting titles and empty rows. */
  number: number;
  prompt: string;
  attach: string[];
}

export interface Task extends PromptRow {
  /** Stands for what is sent, so that a row keeps its reply when others are added, moved or saved another way. */
  key: string;
  files: Attachment[];
}

export interface Prompts {
  columns: string[];
  rows: PromptRow[];
  /** These three are a saved template's. */
  answer?: JsonAnswer;
  targets?: string[];
  model?: string;
}

/** Every row's prompt, or the first reason why one can't be made. */
export function readPrompts(input: BatchInput, template = "{{prompt}}"): Prompts {
  const wanted = namesIn(template);
  if (wanted.length === 0)
    throw new BridgeError(
      "constant_template",
      "The template names no column, so every prompt would be the same. Add {{column}}.",
    );
  const table = input.table(wanted);
  const rows = promptRows(input, table, (cell, unusable) => {
    const absent = wanted.find((name) => cell(name) === undefined);
    if (absent) throw unusable(`the row has no "${absent}". Add it, or delete the row.`);
    if (wanted.every((name) => asText(cell(name)).trim() === ""))
      throw unusable(`"${wanted[0]}" is empty. Fill it in, or delete the row.`);
    return fill(template, cell);
  });
  return { columns: table.columns, rows };
}

/** Gives each row its number, its attachments, and the prompt that `promptOf` makes from its cells. */
export function promptRows(
  { name: file, folder }: BatchInput,
  { columns, rows }: Table,
  promptOf: (cell: (name: string) => unknown, unusable: (problem: string) => Error) => string,
): PromptRow[] {
  const byKey = new Map(columns.map((column) => [columnKey(column), column]));
  return rows.map((row, index) => {
    const cell = (name: string) => row.cells.get(byKey.get(columnKey(name)) ?? name);
    const unusable = (problem: string) => inputError(file, row.line, problem);
    const prompt = promptOf(cell, unusable).replace(/\r\n?/g, "\n");
    if (prompt.length > limits.promptCharacters)
      throw unusable(`the prompt is over ${limits.promptCharacters} characters. Shorten it.`);
    return { ...row, number: index + 1, prompt, attach: pathsIn(cell("attach"), folder) };
  });
}

/** One path, a JSON list, or several with semicolons or line breaks between them. */
function pathsIn(cell: unknown, folder: string): string[] {
  const locate = (name: string) => {
    const path = resolve(folder, name.trim().replace(/^~(?=\/)/, homedir()));
    return existsSync(path) ? path : path.replaceAll("\\", "/");
  };
  return [cell].flat().flatMap((item) => {
    const text = asText(item);
    const names = existsSync(locate(text)) ? [text] : text.split(/[;\n]/);
    return names.filter((name) => name.trim() !== "").map(locate);
  });
}

const digest = (data: string | Buffer) => hash("sha256", data).slice(0, 24);

/** Makes each row's key from what it sends. Rows that send the same are numbered. */
export function keyMaker(): (sends: unknown[]) => string {
  const repeats = new Map<string, number>();
  return (sends) => {
    const sent = digest(JSON.stringify(sends));
    const repeat = (repeats.get(sent) ?? 0) + 1;
    repeats.set(sent, repeat);
    return `${sent}-${repeat}`;
  };
}

/** Checks each row's attachments, and gives it its key. */
export function toTasks(file: string, rows: PromptRow[], model: string | undefined): Task[] {
  const digests = new Map<string, string>();
  const keyOf = keyMaker();
  const digestOf = ({ path }: Attachment) => {
    if (!digests.has(path)) digests.set(path, digest(readFileSync(path)));
    return digests.get(path);
  };
  return rows.map((row) => {
    let files: Attachment[];
    try {
      files = row.attach.map(checkAttachment);
    } catch (error) {
      throw inputError(file, row.line, messageOf(error));
    }
    return { ...row, files, key: keyOf([row.prompt, files.map(digestOf), model]) };
  });
}
