import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { builtPath } from "../../node/installation";
import { BridgeError } from "../../shared/errors";
import { nestsDeeperThan } from "../../shared/json-depth";
import { limits } from "../../shared/limits";

export type Json = Record<string, unknown>;

export function isJsonObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A config file's JSON, or nothing if there is no such file. */
export function readConfigFile(path: string, warn?: (message: string) => void): Json | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const unusable = (problem: string) =>
    new BridgeError("E003", `${path} ${problem}. Fix it, then run \`ai-cli-bridge doctor --startup\`.`);
  if (!stats.isFile()) throw unusable("is not a file");
  if (stats.size > limits.configBytes) throw unusable(`is over ${limits.configBytes / 2 ** 20} MB`);
  const text = textOf(path, warn);
  if (text.trim() === "") throw unusable("is empty");
  if (nestsDeeperThan(text, limits.jsonDepth)) throw unusable(`nests deeper than ${limits.jsonDepth} levels`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw unusable(`is not valid JSON${whereItBreaks(text)}`);
  }
  if (!isJsonObject(value)) throw unusable("must hold one JSON object, in { }");
  return value;
}

/** Every start reads a config, and nearly all are UTF-8, so the half megabyte of other encodings is loaded on demand. */
function textOf(path: string, warn?: (message: string) => void): string {
  const bytes = readFileSync(path);
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  const chunk = builtPath("main", "text-file.cjs");
  const { decodeText } = createRequire(chunk)(chunk) as typeof import("./text-file.entry");
  return decodeText(path, bytes, { warn }, "save it as UTF-8");
}

function whereItBreaks(text: string): string {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return "";
  const before = text.slice(0, first.offset);
  const trailingComma = /[}\]]/.test(text[first.offset] ?? "") && before.trimEnd().endsWith(",");
  const lines = (trailingComma ? before.trimEnd().slice(0, -1) : before).split(/\r\n|\r|\n/);
  const cause = trailingComma
    ? "a comma after the last entry"
    : printParseErrorCode(first.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
  return ` at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${cause}`;
}
