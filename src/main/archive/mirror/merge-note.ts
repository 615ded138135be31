import { fencesOf } from "../../../shared/conversation/fences";
import { mergeProperties, splitNote, valueOf } from "./front-matter";
import { digestOf, isBlank, linksIn, readMarker, writeMarker, type Marker } from "./markers";
import { headingLines, partLines, type Part, type RenderedNote } from "./render-note";

/** A marker and the lines from it to the next. */
interface Section {
  marker: Marker;
  lines: string[];
}

const changedNotice = "> This turn changed after you edited it. Your version is above, and the new one follows.";

const linesOf = (text: string) => text.split(/\r\n?|\n/);

function withoutBlankEnds(lines: string[]): string[] {
  const hasText = (line: string) => !isBlank(line);
  return lines.slice(lines.findIndex(hasText), lines.findLastIndex(hasText) + 1);
}

/** The id of the conversation that a text is the note of, if it says. An exported document has an id but is no note. */
export function conversationOf(text: string): string | undefined {
  const { properties, body } = splitNote(linesOf(text));
  const markers = body.flatMap((line) => readMarker(line) ?? []);
  const title = markers.find(({ key }) => key === "title");
  // A turn that was pasted into some other note brings its marker along, so a turn's marker alone proves nothing.
  if (title || valueOf(properties, "last_turn") === undefined) return title?.conversation;
  const id = valueOf(properties, "id") ?? "";
  return /^[\da-f]{12}$/.test(id) ? id : markers[0]?.conversation;
}

/** A marker that is foreign, repeated or for an unknown turn is the person's text like any other. */
function sectionsOf(body: string[], { id, parts }: RenderedNote) {
  const keys = new Set(parts.map(({ marker }) => marker.key));
  const sections = new Map<string, Section>();
  const preamble: string[] = [];
  let lines = preamble;
  for (const line of body) {
    const marker = readMarker(line);
    if (marker?.conversation === id && keys.delete(marker.key))
      sections.set(marker.key, { marker, lines: (lines = []) });
    else lines.push(line);
  }
  return { preamble, sections };
}

/** Parts a section into what the mirror wrote and what the person added after it, unless they edited the former. */
function splitSection({ marker, lines }: Section): { written: string[]; added: string[] } | undefined {
  let end = 0;
  for (let left = marker.lines; left > 0 && end < lines.length; end++) if (!isBlank(lines[end] ?? "")) left--;
  const written = lines.slice(0, end);
  return digestOf(written) === marker.digest ? { written, added: lines.slice(end) } : undefined;
}

/** Lines are only ever dropped here, and only those whose digest proves that the mirror wrote them. */
function mergeSection(section: Section, part: Part): string[][] {
  const split = splitSection(section);
  const same = section.marker.digest === part.marker.digest;
  if (split && (!same || linksIn(split.written.join("\n")) !== linksIn(part.lines.join("\n"))))
    return [partLines(part), split.added];
  if (same || part.marker.key === "title") return [[writeMarker(section.marker), ...section.lines]];
  return [section.lines, [changedNotice], partLines(part)];
}

/** Takes the person's own closing sections, such as "## My notes", off the last turn, so that they stay at the end. */
function takeEnding(last: Section | undefined): string[] {
  const added = (last && splitSection(last)?.added) ?? [];
  const at = added.findIndex((line) => /^#{1,2}\s/.test(line));
  const inCode = fencesOf(added.slice(0, at).join("\n")).at(-1)?.missingClose;
  const holdsTurns = added.some((line) => /^## (You|Assistant)\b/.test(line));
  return last && at >= 0 && !inCode && !holdsTurns ? last.lines.splice(at - added.length) : [];
}

/** Where an editor dropped every comment and the front matter, turns can be known only by their words, in order. */
function partsFoundIn(body: string[], parts: Part[]): Set<string> {
  const letters = (lines: string[]) => lines.join("").replace(/[^\p{L}\p{N}]+/gu, "");
  const text = letters(body);
  const found = new Set<string>();
  let from = 0;
  for (const { marker, lines } of parts) {
    const wanted = letters(lines);
    const at = text.indexOf(wanted, from);
    if (at < 0) continue;
    found.add(marker.key);
    from = at + wanted.length;
  }
  return found;
}

/** A fence that the person left open would swallow the turns that follow. */
function closed(lines: string[]): string[] {
  const missing = fencesOf(lines.join("\n")).at(-1)?.missingClose;
  return missing ? [...lines, missing] : lines;
}

/** The person's note with the conversation's new and changed turns in it. Its lines end in `\n`. */
export function mergeNote(text: string, note: RenderedNote): string {
  const { properties, body } = splitNote(linesOf(text));
  const { preamble, sections } = sectionsOf(body, note);
  // A turn up to this one that has no marker was taken out by the person, or lost its marker, and isn't written again.
  const lastTurn = Number(valueOf(properties, "last_turn") ?? NaN);
  const found = Number.isNaN(lastTurn) ? partsFoundIn(body, note.parts) : undefined;
  const wasWritten = (key: string) => found?.has(key) ?? (key === "title" || Number(key) <= lastTurn);

  const ending = takeEnding([...sections.values()].at(-1));
  const pieces = note.parts.flatMap((part) => {
    const section = sections.get(part.marker.key);
    if (section) return mergeSection(section, part);
    return wasWritten(part.marker.key) ? [] : [partLines(part)];
  });
  const titleDigest = sections.get("title")?.marker.digest;
  const merged = mergeProperties(
    properties ?? [],
    note.properties,
    (title) => digestOf(headingLines(title)) === titleDigest,
  );
  const texts = [preamble, ...pieces, ending].map(withoutBlankEnds).filter((lines) => lines.length > 0);
  const joined = texts.map((lines, index) => (index < texts.length - 1 ? closed(lines) : lines).join("\n"));
  return `${[["---", ...merged, "---"].join("\n"), ...joined].join("\n\n")}\n`;
}
