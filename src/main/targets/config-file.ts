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

type Warn = (message: string) => void;

/** A config file's JSON, or nothing if there is no such file. `advice` ends the message if it can't be used. */
export function readConfigFile(
  path: string,
  warn?: Warn,
  advice = "Fix it, then run `ai-cli-bridge doctor --startup`.",
): Json | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isFile() && stats.size <= limits.configBytes) return parseConfig(path, readFileSync(path), warn, advice);
  const problem = stats.isFile() ? `is over ${limits.configBytes / 2 ** 20} MB` : "is not a file";
  throw new BridgeError("E003", `${path} ${problem}. ${advice}`);
}

export function parseConfig(source: string, bytes: Buffer, warn: Warn | undefined, advice: string): Json {
  const unusable = (problem: string) => new BridgeError("E003", `${source} ${problem}. ${advice}`);
  const text = textOf(source, bytes, warn);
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
function textOf(path: string, bytes: Buffer, warn?: Warn): string {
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
