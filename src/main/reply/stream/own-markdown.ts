import { withoutMarkup, wordingOf } from "../../../shared/markdown/wording";

const leadingReasoning = /^\s*<(think|thinking|reasoning|details(?= type="reasoning"))[^>]*>[^]*?(?:<\/\1>|$)/;
/** Sites mark a citation with private-use characters or lenticular brackets, and pad tokens with NULs. */
const notForReading = / ?\uE200[^\uE201]{0,2000}\uE201|[\uE200-\uE206\0]| ?【[^】\n]{0,80}†[^】\n]{0,80}】/g;
/** The start of something that a site takes out of the text and draws in its own way, or not at all. */
const payload = /^[^\p{L}\p{N}]*?(?:<[a-z!]|:::|\{\s*"|\[\[|\[\{|[_=#@|%$]{2,}[A-Z_]{4,}|[\uE000-\uF8FF])/u;
const closingTags = /<\/(?!(?:sub|sup|kbd|u|mark)>)[\w:-]+>|\/>|^[^|\n]*<br>|^:::/gm;
/** Where the page has none of one of these, it is likelier to be framing between tokens than the model's. */
const separators = ["|", "~", "^", "@", "\x1e"];
/** Kinds of formatting. A stream that lacks one which the page shows is a plainer copy of the reply. */
const formats = [/```|~~~|^ {4}/m, /`|^ {4}|~~~/m, /^#{1,6} |^[=-]{3,}$/m, /\*\*|__/, /\|/, /^\s*(?:[-*+•]|\d+[.)]) /m];

/** A stream's text as the person is meant to read it. */
export function answerIn(text: string): string {
  return text
    .replace(leadingReasoning, "")
    .replace(notForReading, "")
    .replace(/^\s*\n|^ (?=\S)/, "")
    .trimEnd();
}

/** Whether the stream's text is the Markdown that the page was drawn from, and loses nothing that the page has. */
export function isSourceOf(streamed: string, shown: string): boolean {
  return streamed === shown || (wordingOf(streamed) === wordingOf(shown) && keepsAllOf(streamed, shown));
}

/**
 * A text's words, and the punctuation that is never Markdown's. Framing that we failed to recognise shows here, since it
 * splits or joins words, or puts quotation marks and commas between them.
 */
function skeletonOf(text: string): string {
  const plain = withoutMarkup(text).replace(/[*_]/g, "").replace(/[“”„]/g, '"');
  return (plain.match(/[\p{L}\p{N}]+|["{},;?]/gu) ?? []).join(" ");
}

/** Whether the stream's text begins as the page's does, with its formatting and links, and none of the site's own syntax. */
export function keepsAllOf(streamed: string, shown: string): boolean {
  const unescaped = shown.replaceAll("\\", "");
  const addresses = [...unescaped.matchAll(/\]\(<?(?:mailto:|https?:\/\/)?([^)\s>]*?)\/?[)\s>]/g)];
  return (
    !/[\uE000-\uF8FF\uFFFD]/.test(streamed) &&
    skeletonOf(streamed).startsWith(skeletonOf(shown)) &&
    linesOfWords(streamed) >= linesOfWords(shown) &&
    keepsCode(streamed, shown) &&
    formats.every((format) => !format.test(shown) || format.test(streamed)) &&
    separators.every((mark) => shown.includes(mark) || !streamed.slice(0, shown.length).includes(mark)) &&
    addresses.every(([, address = ""]) => streamed.includes(address)) &&
    (streamed.match(closingTags) ?? []).every((tag) => unescaped.includes(tag.replace(/^.*(?=<br>)/, "")))
  );
}

const linesOfWords = (text: string) => withoutMarkup(text).match(/^.*?[\p{L}\p{N}]/gmu)?.length ?? 0;

/** Punctuation is not wording, but in code it matters, so all of the page's code has to be in the stream, in order. */
function keepsCode(streamed: string, shown: string): boolean {
  const compact = (text: string) => text.replace(/^[ \t>]+|[\s\\`]+/gm, "");
  const source = compact(streamed);
  let at = 0;
  for (const [, , block, span] of shown.matchAll(/(`{3,}).*\n([^]*?)\1|(?<!\\)`([^`\n]+)`/g)) {
    at = source.indexOf(compact(block ?? span ?? ""), at);
    if (at === -1) return false;
  }
  return true;
}

/** The part of a text that follows its first `letters` letters of wording. */
export function restAfter(text: string, letters: number): string {
  const count = (part: string) => withoutMarkup(part).replace(/[^\p{L}\p{N}]+/gu, "").length;
  let [start, high, left] = [0, 0, letters];
  for (const line of text.split("\n")) {
    high = start + line.length;
    if (count(line) >= left) break;
    [start, left] = [high + 1, left - count(line)];
  }
  let low = start;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (count(text.slice(start, middle)) >= left) high = middle;
    else low = middle + 1;
  }
  return text.slice(low);
}

/** Whether the rest of a stream's text is an artifact, suggestions or the like, which the page needn't show as text. */
export function isPayload(rest: string, hasArtifacts: boolean): boolean {
  return payload.test(rest) || (hasArtifacts && /^[^\p{L}\p{N}]*```/u.test(rest));
}
