import { readFileSync, statSync } from "node:fs";
import { checkEncodingName, decodeText, type Decoding } from "../../node/text-file";
import type { Caller } from "../../shared/caller";
import { BridgeError, messageOf, systemCode } from "../../shared/errors";

export function inputError(file: string, line: number | undefined, problem: string): BridgeError {
  return new BridgeError("E014", `${file}${line ? `, line ${line}` : ""}: ${problem}`, { file, line });
}

/** Reads files in the encoding that the caller named, and sends them the warnings. An unknown name is E014. */
export function decodingFor({ progress }: Pick<Caller, "progress">, encoding: string | undefined): Decoding {
  checkEncodingName(encoding);
  return { encoding, warn: (message) => progress({ type: "warning", message }) };
}

/** A file's bytes, or an error that says why it can't be used. */
export function readBytes(file: string, maxMegabytes: number): Buffer {
  const unusable = (problem: string) => inputError(file, undefined, problem);
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw unusable("it is not a file. Name a file.");
    if (stats.size > maxMegabytes * 2 ** 20) throw unusable(`it is over ${maxMegabytes} MB. Split it up.`);
    return readFileSync(file);
  } catch (error) {
    if (error instanceof BridgeError) throw error;
    if (systemCode(error) === "ENOENT") throw unusable("it does not exist. Check the path.");
    throw unusable(`it can't be read (${systemCode(error) ?? messageOf(error)}). Check its permissions.`);
  }
}

/** A text file as a person saved it, with plain line feeds. */
export function readInput(file: string, maxMegabytes: number, decoding: Decoding = {}): string {
  return textFrom(file, readBytes(file, maxMegabytes), decoding);
}

export function textFrom(file: string, bytes: Buffer, decoding: Decoding): string {
  // Files that were joined keep each one's byte-order mark, and DOS tools end a file with Ctrl-Z.
  const text = decodeText(file, bytes, decoding)
    .replace(/\r*\n|\r/g, "\n")
    .replace(/^\ufeff+/gm, "");
  const nul = text.indexOf("\0");
  if (nul !== -1) {
    const problem = "it has a NUL byte, so it is not a text file. Save it as text; a spreadsheet, as CSV.";
    throw inputError(file, text.slice(0, nul).split("\n").length, problem);
  }
  return unfenced(text.trimEnd().endsWith("\x1a") ? text.trimEnd().slice(0, -1) : text);
}

/** A file pasted from a chat may still have its code fence around it. Its lines keep their numbers. */
function unfenced(text: string): string {
  const fenced = /^\s*```[\w-]*\n/.test(text) && text.trimEnd().endsWith("\n```");
  return fenced
    ? text
        .trimEnd()
        .slice(0, -3)
        .replace(/```[\w-]*/, "")
    : text;
}
