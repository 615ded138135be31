import { isAscii, isUtf8 } from "node:buffer";
import chardet from "chardet";
import iconv from "iconv-lite";
import { BridgeError } from "../shared/errors";
import { utf16Encoding } from "./utf16";

/** How to read a person's text files. */
export interface Decoding {
  /** What they gave as --encoding. */
  encoding?: string;
  warn?: (message: string) => void;
}

const sampleBytes = 16_384;
const useFlag = "name its encoding with --encoding";
const isUnicode = (encoding: string) => encoding.startsWith("UTF-");

export function checkEncodingName(name: string | undefined): void {
  if (name === undefined || iconv.encodingExists(name)) return;
  const examples = "utf-8, windows-1252, windows-1251, shift_jis or gb18030";
  throw new BridgeError(
    "E014",
    `"${String(name)}" is not a known encoding. Give --encoding a name such as ${examples}.`,
  );
}

/** The encoding to read these bytes in. Valid UTF-8 beyond ASCII outranks `named`, since one run may read many files. */
export function chooseEncoding(bytes: Buffer, named?: string): string {
  if (isUtf8(bytes) && !isAscii(bytes)) return "UTF-8";
  const known = named ?? utf16Encoding(bytes);
  if (known) return known;
  // UTF-8 with a few damaged bytes is still UTF-8; in any other encoding most of them would be invalid.
  const beyondAscii = bytes.toString().replace(/\p{ASCII}+/gu, "");
  if (beyondAscii.replaceAll("\ufffd", "").length * 2 >= beyondAscii.length) return "UTF-8";
  // chardet counts letter sequences: ASCII lines and JSON keys outvote the rest, and a short text gives it too few.
  const pieces = bytes
    .toString("latin1")
    .split(/["\r\n]/)
    .filter((piece) => /\P{ASCII}/u.test(piece));
  const guesses = chardet.analyse(Buffer.alloc(sampleBytes, `${pieces.join(" ")} `, "latin1"));
  const guess = guesses.find(
    ({ name, confidence }) => confidence > 0 && !/^(UTF|ASCII)/.test(name) && iconv.encodingExists(name),
  );
  // Windows-1252 is ISO-8859-1 with quotes and dashes in place of control codes, which the sample may have missed.
  return !guess || guess.name === "ISO-8859-1" ? "windows-1252" : guess.name;
}

/** What to tell the person if this encoding was guessed. */
export function guessWarning(file: string, encoding: string, next = useFlag): string | undefined {
  if (isUnicode(encoding)) return undefined;
  return `${file} is not Unicode, so it was read as ${encoding}. If its text comes out wrong, ${next}.`;
}

/** A file's text, with a warning if its encoding was guessed or some of its bytes mean nothing in it. */
export function decodeText(file: string, bytes: Buffer, { encoding: named, warn }: Decoding, next = useFlag): string {
  checkEncodingName(named);
  const encoding = chooseEncoding(bytes, named);
  const text = iconv.decode(bytes, encoding);
  const guessed = named === undefined && guessWarning(file, encoding, next);
  const damagedAt = isUtf8(bytes) ? -1 : text.indexOf("\ufffd");
  if (guessed) warn?.(guessed);
  else if (damagedAt >= 0) {
    const line = text.slice(0, damagedAt).split("\n").length;
    warn?.(`${file}, line ${line}: bytes that are not ${encoding} were read as \ufffd. Correct them, or ${next}.`);
  }
  return text;
}
