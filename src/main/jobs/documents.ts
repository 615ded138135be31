import { statSync } from "node:fs";
import { extname } from "node:path";
import { fileTypeFromFile } from "file-type";
import { inputError } from "./input-file";

const asText = "Save it as plain text (in TextEdit: Format, Make Plain Text).";

/**
 * Formats that people take for text, by file-type's name for them. Only these count, because some of its signatures
 * are ordinary words: a prompt that begins with "BMW" is a BMP image to it.
 */
const formats: [type: RegExp, what: string, next: string][] = [
  [/^rtf$/, "a Rich Text (RTF) document", asText],
  [/^(docx|docm|dotx|odt|ott|pages|epub)$/, "a word processor's document", asText],
  [/^(xlsx|xlsm|xltx|ods|ots|numbers)$/, "a spreadsheet", "Save it as CSV."],
  [/^(pptx|pptm|odp|key)$/, "a presentation", asText],
  [/^cfb$/, "an older Word or Excel file, or one with a password", "Save it as plain text or CSV."],
  [/^(pdf|ps|eps)$/, "a PDF or PostScript document", "Copy its text into a plain text file."],
  [/^(xml|x?html?|mht(ml)?)$/, "an HTML or XML document", "Save it as plain text or CSV."],
  [/^(zip|gz|tar|tar\.gz|7z|rar|xz)$/, "an archive", "Unpack it, and name the file inside."],
];

async function typeOf(file: string): Promise<string | undefined> {
  // Opening a named pipe would wait for a writer.
  if (!statSync(file).isFile()) return undefined;
  // HTML has no signature, so its name has to tell.
  return (await fileTypeFromFile(file))?.ext ?? /^\.(x?html?|mht(ml)?)$/.exec(extname(file).toLowerCase())?.[1];
}

/** A file's format, where it has one. Reading the file next reports why it can't be opened. */
export function documentType(file: string): Promise<string | undefined> {
  return typeOf(file).catch(() => undefined);
}

/** Throws E014 for a document, whose markup would otherwise be read as prompts or steps. */
export function refuseType(name: string, type: string | undefined): void {
  const format = formats.find(([pattern]) => pattern.test(type ?? ""));
  if (format) throw inputError(name, undefined, `it is ${format[1]}, not plain text. ${format[2]}`);
}

export async function refuseDocument(file: string): Promise<void> {
  refuseType(file, await documentType(file));
}
