import { baseOf, wordCharacter } from "../../../shared/search/find-text";
import type { Stem, Term } from "../../../shared/search/query";
import type { Database } from "../store/database";
import { indexText, symbolWords } from "./index-text";

/** A term in the words of the index. */
export interface IndexTerm extends Term {
  /** What to ask the index, unless the term is only symbols, whose order the index doesn't hold. */
  match?: string;
  /** The same for titles. A title that matches outranks every turn, so of a word's other forms only its plural counts. */
  titleMatch?: string;
  /** Words that the index has for every text that holds its symbols. */
  symbols: string[];
}

const pluralsOf = (word: string) => [`${word}s`, `${word}es`, word.replace(/y$/, "ies")];

export function toIndexTerm(db: Database, term: Term): IndexTerm {
  const indexed = indexText(term.text);
  const own = wordCharacter.test(indexed) ? `"${indexed.replaceAll('"', " ")}"${term.prefix ? "*" : ""}` : undefined;
  const word = baseOf(term.typed);
  const othersIn = (index: string) => (term.stem ? formsIn(db, index, term.stem).filter((form) => form !== word) : []);
  const orAnyOf = (forms: string[]) =>
    forms.length > 0 ? `(${[own, ...forms.map((form) => `"${form}"`)].join(" OR ")})` : own;
  const differsInNumber = (form: string) => pluralsOf(word).includes(form) || pluralsOf(form).includes(word);
  return {
    ...term,
    match: orAnyOf(othersIn("turn_index")),
    titleMatch: orAnyOf(othersIn("title_index").filter(differsInNumber)),
    symbols: symbolWords(term.typed),
  };
}

/** The index holds words as they were written, so a word's other forms are looked up in its vocabulary. */
function formsIn(db: Database, index: string, { start, fits }: Stem): string[] {
  db.run(`CREATE VIRTUAL TABLE IF NOT EXISTS temp.${index}_words USING fts5vocab (main, ${index}, row)`);
  const sql = `SELECT term FROM temp.${index}_words WHERE term >= :start AND term < :start || '{'`;
  return db
    .all<{ term: string }>(sql, { start })
    .map(({ term }) => term)
    .filter(fits);
}

/** What to ask the index for texts that hold all of these. */
export const matchOf = (terms: readonly IndexTerm[], kind: "match" | "titleMatch" = "match") =>
  terms.flatMap((term) => term[kind] ?? []).join(" AND ");
