// Front matter is changed line by line and never parsed as YAML, so the person's comments, order and mistakes all stay.
import { isBlank } from "./markers";

export interface SplitNote {
  /** The lines between the two `---`. Undefined if the note has no front matter. */
  properties?: string[];
  body: string[];
}

export function splitNote(lines: string[]): SplitNote {
  const start = lines.findIndex((line) => !isBlank(line));
  const opens = lines[start]?.trim() === "---";
  const end = opens ? lines.findIndex((line, index) => index > start && /^(---|\.\.\.)\s*$/.test(line)) : -1;
  return end < 0 ? { body: lines } : { properties: lines.slice(start + 1, end), body: lines.slice(end + 1) };
}

const keyOf = (line: string) => /^["']?(\w+)["']?\s*:/.exec(line)?.[1];

/** A property's value without the quotes, which Obsidian drops and other editors change. */
export function valueOf(properties: readonly string[] | undefined, key: string): string | undefined {
  const line = properties?.find((each) => keyOf(each) === key);
  const value = line?.slice(line.indexOf(":") + 1).trim();
  if (value?.startsWith("'") && value.endsWith("'")) return value.slice(1, -1).replaceAll("''", "'");
  try {
    return value?.startsWith('"') ? (JSON.parse(value) as string) : value;
  } catch {
    return value;
  }
}

/** The properties that follow the conversation, with the values that the mirror gives them. Any other is the person's. */
const followed: Record<string, RegExp> = {
  updated: /^\d{4}-\d\d-\d\d[\dTZ:.+ -]*$/,
  complete: /^(true|false)$/,
  last_turn: /^\d+$/,
};

/** `wasWritten` tells whether a title is one that the mirror wrote. */
export function mergeProperties(theirs: string[], ours: string[], wasWritten: (title: string) => boolean): string[] {
  const merged = [...theirs];
  for (const line of ours) {
    const key = keyOf(line) ?? "";
    const value = valueOf(merged, key);
    if (value === undefined) merged.push(line);
    else if (value !== valueOf(ours, key) && (key === "title" ? wasWritten(value) : followed[key]?.test(value)))
      merged[merged.findIndex((each) => keyOf(each) === key)] = line;
  }
  return merged;
}
