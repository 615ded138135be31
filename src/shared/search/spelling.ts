// The archive's index is built with these tables, so changing them needs a migration that rebuilds it.

/** Scripts written without spaces between words: Thai, Lao, Burmese, Khmer, kana, Han and Hangul. */
const unspacedRanges = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\u{20000}-\u{3ffff}`;
export const unspaced = new RegExp(`[${unspacedRanges}]`, "u");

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
