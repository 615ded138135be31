// Removing an entry from the index takes exactly the text that went in. So these are fixed ranges, not Unicode
// properties that change with the runtime, and changing them needs a migration that rebuilds the index.

/** Scripts written without spaces between words: Thai, Lao, Burmese, Khmer, kana, Han and Hangul. */
const unspacedRanges = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\u{20000}-\u{3ffff}`;
export const unspaced = new RegExp(`[${unspacedRanges}]`, "u");
const everyUnspaced = new RegExp(unspaced, "gu");

/** What people type, and the letters that it stands for. SQLite folds only the accents of Latin letters. */
export const otherSpellings: Record<string, string> = {
  d: "đĐ",
  i: "ı",
  l: "łŁ",
  o: "øØ",
  ae: "æÆ",
  oe: "œŒ",
  ss: "ßẞ",
  е: "ёЁ",
  α: "άΆ",
  ε: "έΈ",
  η: "ήΉ",
  ι: "ίΊϊΪΐ",
  ο: "όΌ",
  υ: "ύΎϋΫΰ",
  ω: "ώΏ",
  ا: "أإآ",
};
/** The vowel points of Hebrew and Arabic, which most writing leaves out. */
export const pointRanges = String.raw`\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u065f\u0670`;

const typedAs = new Map(
  Object.entries(otherSpellings).flatMap(([typed, letters]) => Array.from(letters, (letter) => [letter, typed])),
);
const foldable = new RegExp(`[${pointRanges}]|[${Object.values(otherSpellings).join("")}]`, "g");

export const asTyped = (text: string) => text.replace(foldable, (letter) => typedAs.get(letter) ?? "");

/** SQLite's tables predate many emoji, and take them for letters. */
const pictographs = /[\u20a0-\u20cf\u2190-\u2bff\u{1f000}-\u{1faff}]/gu;
const beyondAscii = /[^\t-~\u2010-\u2027]/;

/** A text as the index gets it, and as a query has to be put. */
export function indexText(text: string): string {
  if (!beyondAscii.test(text)) return text;
  return asTyped(text.replaceAll("™", " ").normalize("NFKC")).replace(pictographs, " ").replace(everyUnspaced, " $& ");
}

/** All but quotes, dashes and the backslash, which a query finds in several forms. */
const symbolRuns =
  /[!#-&(-,./:-@[\]-`{-~\xa1-\xbf\xd7\xf7\u2020-\u2bff\u3001-\u3004\u3008-\u303f\u{1f000}-\u{1faff}]+/gu;
const inAllProse = ".,:;?!()";

/** A made-up word for each symbol of a text, and for each pair that stand together. */
export function symbolWords(text: string): string[] {
  const words = new Set<string>();
  for (const run of new Set(text.replaceAll("\\", "").match(symbolRuns))) {
    let previous = "";
    for (const symbol of run) {
      // The tokenizer takes a private-use character for a letter.
      const word = `\ue000${symbol.codePointAt(0)}`;
      if (!inAllProse.includes(symbol)) words.add(word);
      if (previous) words.add(previous + word);
      previous = word;
    }
  }
  return [...words];
}

/** What the index holds for a turn or a title. */
export const indexEntry = (text: string) => [indexText(text), ...symbolWords(text)].join(" ");
