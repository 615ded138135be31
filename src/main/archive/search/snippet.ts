import type { Term } from "./query";

const around = { before: 50, length: 200 };

export interface Snippet {
  snippet: string;
  highlights: [number, number][];
}

/** One line of the text around its first match. */
export function snippetOf(text: string, terms: readonly Term[]): Snippet {
  const first = Math.min(...terms.map((term) => term.find(text)?.[0] ?? Infinity));
  const at = first === Infinity ? 0 : first;
  let start = Math.max(0, at - around.before);
  let end = Math.min(text.length, start + around.length);
  if (start > 0) start += text.slice(start, at).search(/\s/) + 1;
  if (end < text.length) end -= /\s\S{0,20}$/.exec(text.slice(end - 21, end))?.[0].length ?? 0;
  const line = text
    .slice(start, end)
    .replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "")
    .replace(/\s+/g, " ")
    .trim();
  const snippet = `${start > 0 ? "…" : ""}${line}${end < text.length ? "…" : ""}`;

  const found: [number, number][] = [];
  for (const term of terms) {
    for (let range = term.find(snippet); range; range = term.find(snippet, range[1])) found.push(range);
  }
  const highlights: [number, number][] = [];
  for (const range of found.sort((a, b) => a[0] - b[0])) {
    const last = highlights.at(-1);
    if (last && range[0] <= last[1]) last[1] = Math.max(last[1], range[1]);
    else highlights.push(range);
  }
  return { snippet, highlights };
}
