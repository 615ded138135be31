import { stemmer } from "stemmer";
import { BridgeError } from "../errors";
import { baseOf, finderFor, wordCharacter, type Finder } from "./find-text";
import { asTyped, unspaced } from "./spelling";

/** A word or a quoted phrase. Nothing in a query is an operator, except a `*` that ends a word. */
export interface Term {
  text: string;
  /** The text in the letters that a keyboard has. */
  typed: string;
  quoted: boolean;
  prefix: boolean;
  /** Other words with this stem count too, as "migrations" does for "migration". */
  stem?: Stem;
  /** The index ignores punctuation, so its hits have to be checked against the text. */
  inexact: boolean;
  find: Finder;
}

export interface Stem {
  /** What every form of the word begins with. */
  start: string;
  fits: (word: string) => boolean;
}

const most = { characters: 2000, terms: 64 };
const plainWords = /^[\p{L}\p{N}\s\u0300-\u036f]+$/u;

export function parseQuery(query: string): Term[] {
  const pieces = [...query.matchAll(/["“”]([^"“”]+)["“”]|\S+/g)];
  if (query.length > most.characters || pieces.length > most.terms) {
    throw new BridgeError("E014", `A query holds at most ${most.terms} words and ${most.characters} characters.`);
  }
  const terms = pieces.flatMap(([word, phrase]) => {
    const quoted = phrase !== undefined;
    const text = quoted ? phrase.trim() : trimPunctuation(word);
    const starred = !quoted && /[\p{L}\p{N}]\*$/u.test(text) && !text.startsWith("*");
    // A prefix of a letter or two matches nearly every turn, slowly, so it is taken for a whole word.
    const prefix = starred && text.length > 3;
    return text ? [toTerm(starred ? text.slice(0, -1) : text, { quoted, prefix })] : [];
  });
  if (terms.length === 0) throw new BridgeError("E014", 'The query is empty. Give a word, or use "history list".');
  // A lone quote or dash in a query that also has words is taken for a typing mistake, and ignored.
  const meant = terms.filter((term) => !/^["“”'?!.,;:–—-]$/.test(term.text));
  return meant.length > 0 ? meant : terms;
}

/** Takes off the punctuation of the sentence around a word, and leaves that of `c++`, `.env` or `f(x)`. */
function trimPunctuation(word: string): string {
  if (!wordCharacter.test(word)) return word;
  const bare = word.replace(/^["“”'‘¿¡]+/, "").replace(/["“”'’?!.,;:。？！，]+$/, "");
  if (/^\([^()]*\)?$/.test(bare)) return bare.replace(/[()]/g, "");
  return bare.includes("(") ? bare : bare.replace(/\)+$/, "");
}

function toTerm(raw: string, { quoted, prefix }: Pick<Term, "quoted" | "prefix">): Term {
  const text = raw.replace(/[\p{Cs}\0]/gu, "\ufffd").normalize("NFC");
  const typed = (asTyped(text).trim() || text).replace(/\s+/g, " ");
  const inexact = !plainWords.test(typed) || (unspaced.test(text) && Array.from(typed).length > 1);
  return { text, typed, quoted, prefix, inexact, find: finderFor(typed, prefix) };
}

/** The same terms, with other forms of each unquoted word. With `typing`, the last word may also be unfinished. */
export function widen(terms: readonly Term[], typing = false): Term[] {
  return terms.map((term, index) => {
    if (term.quoted) return term;
    const unfinished = typing && index === terms.length - 1 && /.[\p{L}\p{N}]$/u.test(term.text);
    return withOtherForms(unfinished ? toTerm(term.text, { quoted: false, prefix: true }) : term);
  });
}

function withOtherForms(term: Term): Term {
  const word = baseOf(term.typed);
  const root = /^[a-z]+$/.test(word) ? stemmer(word) : "";
  if (root.length < 3) return term;
  // Porter's stemmer may change a stem's last letter: "query" gives "queri", and "hoping" gives "hope".
  const start = root.length > 3 ? root.replace(/[eil]$/, "") : root;
  const stem: Stem = { start, fits: (other) => stemmer(baseOf(asTyped(other))) === root };
  const [findStart, wholeWord] = [finderFor(start, true), /[\p{L}\p{N}\p{M}]+/uy];
  const find: Finder = (text, from) => {
    const own = term.find(text, from);
    for (let span = findStart(text, from); span && span[0] <= (own?.[0] ?? Infinity); span = findStart(text, span[1])) {
      wholeWord.lastIndex = span[0];
      const [other = ""] = wholeWord.exec(text) ?? [];
      if (stem.fits(other)) return [span[0], span[0] + other.length];
    }
    return own;
  };
  return { ...term, stem, find };
}

/** Several terms as one phrase, since people type the words that they remember without quotes. */
export function phraseOf(terms: readonly Term[]): Term | undefined {
  if (terms.length < 2) return undefined;
  return toTerm(terms.map(({ text }) => text).join(" "), { quoted: true, prefix: terms.at(-1)?.prefix ?? false });
}

/** The words that nearly every English or French turn has. */
const stopWords = new Set(
  `a an and are as at be but by do for from how i if in is it my of on or that the this to was what with you
   au ce de des du en est et il je la le les ne pas pour que qui un une`.split(/\s+/),
);

/** The terms that are worth marking or counting: all but the commonest words, unless there are no others. */
export function tellingTerms<Each extends Term>(terms: readonly Each[]): readonly Each[] {
  const telling = terms.filter(({ typed, quoted }) => quoted || !stopWords.has(typed.toLowerCase()));
  return telling.length > 0 ? telling : terms;
}

export const holds = (text: string, term: Term) => term.find(text) !== undefined;
