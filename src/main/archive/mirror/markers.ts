import { hashOf } from "../store/file-store";

/**
 * The comment that stands before each part of a note that the mirror wrote. Its digest tells whether the lines after it
 * are still as they were written, so a note needs no other record to be merged.
 */
export interface Marker {
  conversation: string;
  /** A turn's id, or "title". */
  key: string;
  /** How many lines the part has, not counting blank ones. */
  lines: number;
  digest: string;
}

const markerLine = /^\s*<!-- ai-cli-bridge (\w+) (\w+) (\d+) ([\da-f]{8}) -->\s*$/;
/** A link to one of the mirror's files: the folders that lead to it, and its name. */
const fileLink = /\]\(([^()\s]*\/)?([\da-f]{8}-[^()\s/]+)\)/g;

export const isBlank = (line: string) => line.trim() === "";

export const linksIn = (text: string) => Array.from(text.matchAll(fileLink), ([link]) => link).join();

/** Editors trim lines and rewrite the links of a note that moves. Neither is an edit by the person. */
export function digestOf(lines: readonly string[]): string {
  const trimmed = lines.flatMap((line) => line.trimEnd() || []);
  return hashOf(trimmed.join("\n").replace(fileLink, "]($2)")).slice(0, 8);
}

export function markerFor(conversation: string, key: string, lines: readonly string[]): Marker {
  return { conversation, key, lines: lines.filter((line) => !isBlank(line)).length, digest: digestOf(lines) };
}

export const writeMarker = ({ conversation, key, lines, digest }: Marker) =>
  `<!-- ai-cli-bridge ${conversation} ${key} ${lines} ${digest} -->`;

export function readMarker(line: string): Marker | undefined {
  const [, conversation, key = "", lines, digest = ""] = markerLine.exec(line) ?? [];
  return conversation ? { conversation, key, lines: Number(lines), digest } : undefined;
}

/** A turn may quote a note, and the markers in that must not be read as this note's own. */
export const quoteMarkers = (text: string) => text.replaceAll("<!-- ai-cli-bridge ", "<!-- quoted ai-cli-bridge ");
