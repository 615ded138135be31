import { asTyped, unspaced } from "../../../shared/search/spelling";

// Removing an entry from the index takes exactly the text that went in. So these are fixed ranges, not Unicode
// properties that change with the runtime, and changing them needs a migration that rebuilds the index.

const everyUnspaced = new RegExp(unspaced, "gu");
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
