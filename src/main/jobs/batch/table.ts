import { BridgeError } from "../../../shared/errors";
import { inputError } from "../input-file";

export interface Row {
  /** Where the row begins in its file. */
  line: number;
  /** By column name. */
  cells: Map<string, unknown>;
}

export interface Table {
  columns: string[];
  rows: Row[];
}

/** Equal for names that differ only in case, spacing, or the marks that stand for spaces. */
export function columnKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\p{Cf}-]+/gu, "");
}

export function hasColumns(found: string[], wanted: string[]): boolean {
  return wanted.every((name) => found.some((column) => columnKey(column) === columnKey(name)));
}

export function missingColumnError(file: string, line: number | undefined, wanted: string[], found: string[]) {
  const missing = wanted.filter((name) => !hasColumns(found, [name]));
  const seen = found.slice(0, 20).map((name) => `"${name.slice(0, 40)}"`);
  const next = missing.includes("prompt")
    ? 'Name one "prompt" in a header row, or give --template with {{column}} in it.'
    : "Correct the header or the template.";
  const problem = `there is no column ${missing.map((name) => `"${name}"`).join(" or ")}; it has ${seen.join(", ")}. ${next}`;
  const { message, details } = inputError(file, line, problem);
  return new BridgeError("E014", message, { ...details, missing });
}
