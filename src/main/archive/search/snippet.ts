import { spansIn } from "../../../shared/search/find-text";
import { tellingTerms, type Term } from "../../../shared/search/query";

const around = { before: 50, length: 200 };

export interface Snippet {
  snippet: string;
  highlights: [number, number][];
}

/** One line of the text around the query's words as a phrase, or else around the first of them that is no "the". */
export function snippetOf(text: string, terms: readonly Term[], phrase: Term | undefined): Snippet {
  const telling = tellingTerms(terms);
  const first = phrase?.find(text)?.[0] ?? Math.min(...telling.map((term) => term.find(text)?.[0] ?? Infinity));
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

  const marked = phrase && telling.length < terms.length ? [phrase, ...telling] : telling;
  return {
    snippet,
    highlights: spansIn(
      snippet,
      marked.map(({ find }) => find),
    ),
  };
}
