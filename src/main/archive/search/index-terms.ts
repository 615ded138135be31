import { wordCharacter } from "../../../shared/search/find-text";
import type { Stem, Term } from "../../../shared/search/query";
import type { Database } from "../store/database";
import { indexText, symbolWords } from "./index-text";

/** A term in the words of the index. */
export interface IndexTerm extends Term {
  /** What to ask the index, unless the term is only symbols, whose order the index doesn't hold. */
  match?: string;
  /** Words that the index has for every text that holds its symbols. */
  symbols: string[];
}

export function toIndexTerm(db: Database, term: Term): IndexTerm {
  const indexed = indexText(term.text);
  const own = wordCharacter.test(indexed) ? `"${indexed.replaceAll('"', " ")}"${term.prefix ? "*" : ""}` : undefined;
  const others = (term.stem ? formsOf(db, term.stem) : [])
    .map((form) => `"${form}"`)
    .filter((form) => form !== own?.toLowerCase());
  return {
    ...term,
    match: others.length > 0 ? `(${[own, ...others].join(" OR ")})` : own,
    symbols: symbolWords(term.typed),
  };
}

/** The index holds words as they were written, so a word's other forms are looked up in its vocabulary. */
function formsOf(db: Database, { start, fits }: Stem): string[] {
  const words = ["turn_index", "title_index"].flatMap((index) => {
    db.run(`CREATE VIRTUAL TABLE IF NOT EXISTS temp.${index}_words USING fts5vocab (main, ${index}, row)`);
    const sql = `SELECT term FROM temp.${index}_words WHERE term >= :start AND term < :start || '{'`;
    return db.all<{ term: string }>(sql, { start }).map(({ term }) => term);
  });
  return [...new Set(words)].filter(fits);
}

/** What to ask the index for texts that hold all of these. */
export const matchOf = (terms: readonly IndexTerm[]) => terms.flatMap((term) => term.match ?? []).join(" AND ");
