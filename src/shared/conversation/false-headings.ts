import type { Role } from "../content";
import { fencesOf } from "./fences";

const containers = String.raw`^(?:[ \t>]|[-+*] |\d{1,9}[.)] ){0,40}`;
const speaker = String.raw`[\s*_]*(?:You|Assistant|Other versions)(?:, another version.*)?[\s*_#:]*$`;
const anyHeading = new RegExp(String.raw`(${containers})(#{1,6}(?:\s|$)|<h[1-6]\b|<!--)`, "i");
const speakerHeading = new RegExp(
  String.raw`(${containers})(#{1,6}\s${speaker}|<h[1-6]\b[^>]*>${speaker.slice(0, -1)}<)`,
  "i",
);
const speakerLine = new RegExp(containers + speaker, "i");
const underline = /^([ \t>]*)((?:-+|=+)\s*)$/;
const suspect = { user: /[#<]|[-=]\s*$/m, assistant: /Assistant|Other versions|[#>][\s*_]*You\b|You[\s*_:]*$/im };

/**
 * Escapes the lines of a turn that a Markdown reader would take for the start of another turn. A prompt is text as it
 * was typed, so none of its lines is a heading. A reply keeps its headings, except those that name a speaker.
 */
export function escapeFalseHeadings(text: string, role: Role): string {
  if (!suspect[role].test(text)) return text;
  const fences = fencesOf(text);
  const lines = text.split("\n");
  let next = 0;
  const escaped = lines.map((line, index) => {
    const offset = next;
    next += line.length + 1;
    // A fence in a list or a quote ends, for a Markdown reader, at the first line that leaves it.
    if (fences.some(({ start, end, indent }) => offset > start && offset <= end && line.startsWith(indent)))
      return line;
    const above = lines[index - 1] ?? "";
    const underlines = role === "user" ? above.trim() !== "" : speakerLine.test(above);
    if (underlines && underline.test(line)) return line.replace(underline, "$1\\$2");
    return line.replace(role === "user" ? anyHeading : speakerHeading, "$1\\$2");
  });
  return escaped.join("\n");
}
