// Removing an entry from the index takes exactly the text that went in. So these are fixed ranges, not Unicode
// properties that change with the runtime, and changing them needs a migration that rebuilds the index.

/** Scripts written without spaces between words: Thai, Lao, Burmese, Khmer, kana, Han and Hangul. */
const unspacedRanges = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\u{20000}-\u{3ffff}`;
export const unspaced = new RegExp(`[${unspacedRanges}]`, "u");
const everyUnspaced = new RegExp(unspaced, "gu");

/** SQLite's tables predate many emoji, and take them for letters. */
const pictographs = /[\u20a0-\u20cf\u2190-\u2bff\u{1f000}-\u{1faff}]/gu;
const beyondLatin = /[^\t-\u024f\u2010-\u2027]/;

/** A text as the index gets it, and as a query has to be put. */
export function indexText(text: string): string {
  if (!beyondLatin.test(text)) return text;
  return text.replaceAll("™", " ").normalize("NFKC").replace(pictographs, " ").replace(everyUnspaced, " $& ");
}
