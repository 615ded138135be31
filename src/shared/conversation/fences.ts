export interface Fence {
  language: string;
  code: string;
  /** The offset at which its first line starts. */
  start: number;
  /** The offset at which its last line ends. */
  end: number;
  /** What each of its lines starts with, inside a list or a quote. */
  indent: string;
  /** The line that would close it, if the text ends first. */
  missingClose?: string;
}

const opening = /^((?:[ \t>]|[-+*] |\d{1,9}[.)] ){0,40})(`{3,}(?=[^`]*$)|~{3,})[ \t]*(\S*)/;

/** Fenced code blocks and their places, found line by line: a Markdown parser is too slow for a whole archive. */
export function fencesOf(markdown: string): Fence[] {
  if (!markdown.includes("```") && !markdown.includes("~~~")) return [];
  const fences: Fence[] = [];
  let open: { marker: string; indent: string; language: string; start: number; lines: string[] } | undefined;
  let end = -1;
  for (const line of markdown.split("\n")) {
    end += line.length + 1;
    if (!open) {
      const [, prefix = "", marker, language = ""] = opening.exec(line) ?? [];
      if (marker)
        open = { marker, indent: prefix.replace(/[^\t>]/g, " "), language, start: end - line.length, lines: [] };
      continue;
    }
    let skip = 0;
    while (skip < open.indent.length && line[skip] === open.indent[skip]) skip++;
    const content = line.slice(skip);
    if (content.includes(open.marker) && /^ {0,3}(`+|~+)\s*$/.test(content)) {
      const { language, lines, start, indent } = open;
      fences.push({ language, code: lines.join("\n"), start, end, indent });
      open = undefined;
    } else open.lines.push(content);
  }
  if (!open) return fences;
  const { language, lines, start, indent, marker } = open;
  return [...fences, { language, code: lines.join("\n"), start, end, indent, missingClose: indent + marker }];
}

/** Wraps code in a fence that is longer than any fence inside it. */
export function fenced(code: string, language = ""): string {
  const marker = "`".repeat((code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${marker}${language.replace(/[`\s]/g, "")}\n${code.replace(/\n$/, "")}\n${marker}`;
}
