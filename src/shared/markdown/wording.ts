import { gist } from "../gist";

/** What is in Markdown but is not read as words, or what two writers of the same document may spell differently. */
const markup = [
  /!\[[^\]\n]{0,500}\]\([^)\s]*[^)\n]{0,300}\)/, // an image
  /(?<=\])\([^)\s]*(?: "[^"\n]*")?\)/, // a link's address
  /^ {0,3}\[[^\]^\n]+\]: \S.*$/, // a link's definition
  /(?<=```|~~~)[\w+#.-]+$/, // a code block's language
  /^[ \t>]*\d{1,9}[.)](?= )/, // a list item's number
  /\[[ xX]\](?= )/, // a task's box
  /<\/?[a-zA-Z][\w:-]*(?:\s[^<>\n]{0,500})?\/?>/, // a tag
];
const anyMarkup = new RegExp(markup.map(({ source }) => source).join("|"), "gm");

/** Markdown without its escapes, and without the markup that has letters or digits in it. */
export function withoutMarkup(markdown: string): string {
  return markdown.replace(/\\(?=[!-/:-@[-`{-~])/g, "").replace(anyMarkup, "");
}

/** The letters and digits that a reader of this Markdown sees, whoever wrote it and however. */
export function wordingOf(markdown: string): string {
  return gist(withoutMarkup(markdown));
}

/** Whether two texts with the same wording also end in the same punctuation. */
export function endsAlike(one: string, other: string): boolean {
  const end = (text: string) =>
    withoutMarkup(text.slice(-600))
      .replace(/[\s*_`~|\\$()[\]-]/g, "")
      .slice(-8);
  return end(one) === end(other);
}

/** Whether two texts are one document in two spellings, such as `*` and `-` for bullets, with nothing left out. */
export function differOnlyInMarkup(one: string, other: string): boolean {
  const letters = (text: string) => text.replace(/\P{L}+/gu, "");
  return letters(one) === letters(other) && wordingOf(one) === wordingOf(other) && endsAlike(one, other);
}
