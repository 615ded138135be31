import { BridgeError } from "../../../shared/errors";
import { asTyped, indexText, otherSpellings, pointRanges, symbolWords, unspaced } from "./index-text";

/** A word or a quoted phrase. Nothing in a query is an operator, except a `*` that ends a word. */
export interface Term {
  text: string;
  /** What to ask the index, unless the term is only symbols, whose order the index doesn't hold. */
  match?: string;
  /** Words that the index has for every text that holds its symbols. */
  symbols: string[];
  /** The index ignores punctuation, so its hits have to be checked against the text. */
  inexact: boolean;
  /** Where it first stands in a text, from an offset on. */
  find(text: string, from?: number): [start: number, end: number] | undefined;
}

const most = { characters: 2000, terms: 64 };
const wordCharacter = /[\p{L}\p{N}]/u;
const plainWords = /^[\p{L}\p{N}\s\u0300-\u036f]+$/u;
const accents = /[\u0300-\u036f]/g;

export function parseQuery(query: string): Term[] {
  const pieces = [...query.matchAll(/["“”]([^"“”]+)["“”]|\S+/g)];
  if (query.length > most.characters || pieces.length > most.terms) {
    throw new BridgeError("E014", `A query holds at most ${most.terms} words and ${most.characters} characters.`);
  }
  const terms = pieces.flatMap(([word, phrase]) => {
    const text = phrase === undefined ? trimPunctuation(word) : phrase.trim();
    const starred = phrase === undefined && /[\p{L}\p{N}]\*$/u.test(text) && !text.startsWith("*");
    // A prefix of a letter or two matches nearly every turn, slowly, so it is taken for a whole word.
    const prefix = starred && text.length > 3;
    return text ? [toTerm(starred ? text.slice(0, -1) : text, prefix)] : [];
  });
  if (terms.length === 0) throw new BridgeError("E014", 'The query is empty. Give a word, or use "history list".');
  // A lone quote or dash in a query that also has words is taken for a typing mistake, and ignored.
  const meant = terms.filter((term) => term.match || !/^["“”'?!.,;:–—-]$/.test(term.text));
  return meant.length > 0 ? meant : terms;
}

/** Takes off the punctuation of the sentence around a word, and leaves that of `c++`, `.env` or `f(x)`. */
function trimPunctuation(word: string): string {
  if (!wordCharacter.test(word)) return word;
  const bare = word.replace(/^["“”'‘¿¡]+/, "").replace(/["“”'’?!.,;:。？！，]+$/, "");
  if (/^\([^()]*\)?$/.test(bare)) return bare.replace(/[()]/g, "");
  return bare.includes("(") ? bare : bare.replace(/\)+$/, "");
}

function toTerm(raw: string, prefix: boolean): Term {
  const text = raw.replace(/[\p{Cs}\0]/gu, "\ufffd").normalize("NFC");
  const indexed = indexText(text);
  const match = wordCharacter.test(indexed) ? `"${indexed.replaceAll('"', " ")}"${prefix ? "*" : ""}` : undefined;
  const typed = (asTyped(text).trim() || text).replace(/\s+/g, " ");
  const characters = Array.from(typed);
  const pattern = new RegExp(typed.replace(/ae|oe|ss|./gisu, patternFor), "gi");
  const [boundedStart, boundedEnd] = [continuesWord(characters[0]), !prefix && continuesWord(characters.at(-1))];
  return {
    text,
    match,
    symbols: symbolWords(typed),
    inexact: !plainWords.test(typed) || (unspaced.test(text) && characters.length > 1),
    find(haystack, from = 0) {
      pattern.lastIndex = from;
      for (let found = pattern.exec(haystack); found; found = pattern.exec(haystack)) {
        const [start, end] = [found.index, pattern.lastIndex];
        const inside =
          (boundedStart && continuesWord(haystack[start - 1])) || (boundedEnd && continuesWord(haystack[end]));
        if (!inside) return [start, end];
        pattern.lastIndex = start + 1;
      }
      return undefined;
    },
  };
}

function continuesWord(character: string | undefined): boolean {
  return character !== undefined && wordCharacter.test(character) && !unspaced.test(character);
}

const baseOf = (character: string) => character.normalize("NFD").replace(accents, "").toLowerCase();

/** Each Latin letter with its accented forms. Spelled out, because Unicode properties make a pattern slow to compile. */
const latinForms = new Map<string, string>();
for (let code = 0xc0; code <= 0x1eff; code = code === 0x24f ? 0x1e00 : code + 1) {
  const character = String.fromCharCode(code);
  const base = baseOf(character);
  if (/^[a-z]$/.test(base)) latinForms.set(base, (latinForms.get(base) ?? base) + character);
}

const interchangeable = ["'’‘ʼ", '"“”', "-‐‑–"];

const pointed = /[\u05d0-\u05ea\u0620-\u064a]/;

/** For one character, or for a pair that may be written as one. */
function patternFor(character: string): string {
  const others = otherSpellings[baseOf(character)] ?? "";
  if (/^[a-z]{2}$/i.test(character)) return `(?:${Array.from(character, patternFor).join("")}|[${others}])`;
  // Between a phrase's words there may be markup or a line break.
  if (character === " ") return String.raw`[\t-/:-@[-\x60{-\xbf\u2000-\u206f\u3000]+?`;
  const forms = latinForms.get(baseOf(character));
  if (pointed.test(character)) return `[${character}${otherSpellings[character] ?? ""}][${pointRanges}]*`;
  if (forms || others) return String.raw`[${forms ?? character}${others}][\u0300-\u036f]*`;
  const literal = interchangeable.find((set) => set.includes(character));
  // Markdown may put a backslash before punctuation.
  const backslash = /[!-/:-@[\]-`{-~]/.test(character) ? String.raw`\\?` : "";
  return backslash + (literal ? `[${literal}]` : character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
}

export function holds(text: string, term: Term): boolean {
  return term.find(text) !== undefined;
}
