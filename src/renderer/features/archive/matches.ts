import { textOf, type Block } from "../../../shared/content";
import { withoutMarkup } from "../../../shared/markdown/wording";
import type { Conversation } from "../../../shared/methods/archive";
import { spansIn, type Finder } from "../../../shared/search/find-text";
import { holds, parseQuery, phraseOf, tellingTerms, widen, type Term } from "../../../shared/search/query";

/** One place where a search matched: a turn, and which of the matches in it, counted from 0. */
export interface Match {
  turn: string;
  nth: number;
}

/** An artifact or a caption is searched too, though the reader shows none of its text. */
function hiddenText(block: Block): string {
  if (block.type === "canvas") return `${block.title ?? ""}\n${block.source?.text ?? block.html}`;
  return block.type === "image" ? (block.alt ?? "") : "";
}

function termsOf(query: string): Term[] {
  try {
    return widen(parseQuery(query), query === query.trimEnd());
  } catch {
    // The query is empty or too long, which the list of results explains.
    return [];
  }
}

/** What to mark in every version of every turn: the query as a phrase if the conversation has it, and otherwise its words. */
export function matchesIn({ turns }: Conversation, query: string): { finders: Finder[]; matches: Match[] } {
  const terms = termsOf(query);
  const texts = (terms.length > 0 ? turns : []).map(({ id, role, blocks }) => ({
    turn: id,
    shown: role === "user" ? textOf(blocks) : withoutMarkup(textOf(blocks)),
    hidden: blocks.map(hiddenText).join("\n"),
  }));
  const phrase = phraseOf(terms);
  const marked = phrase && texts.some(({ shown }) => holds(shown, phrase)) ? [phrase] : tellingTerms(terms);
  const finders = marked.map(({ find }) => find);
  const matches = texts.flatMap(({ turn, shown, hidden }) => {
    const length = spansIn(shown, finders).length || Number(marked.some((term) => holds(hidden, term)));
    return Array.from({ length }, (_, nth) => ({ turn, nth }));
  });
  return { finders, matches };
}
