const sentenceEnd = /[\p{Sentence_Terminal}\p{Extended_Pictographic}]\uFE0F?["'”’»)*_]*$/u;
const bareListNumber = /\n *\d+\\?\.$/;

/** Whether a reply's Markdown stops anywhere but at the end of a sentence. */
export function isUnfinished(text: string): boolean {
  const tail = text.slice(-20).trimEnd();
  return !sentenceEnd.test(tail) || bareListNumber.test(tail);
}

/** Whether it stops in the middle of a line of prose. Code, lists, headings and answers of a few words end as they like. */
export function stopsMidSentence(text: string): boolean {
  const line = text.slice(text.lastIndexOf("\n") + 1);
  if (/^\s*([-*+#|>]|\d+\\?[.)])/.test(line)) return false;
  if (/[,;:，、：]$/.test(line)) return true;
  const tail = line.slice(-200);
  const words = tail.split(" ").length + (tail.match(/[\p{sc=Han}\p{sc=Hiragana}]/gu)?.length ?? 0) / 2;
  return words >= 5 && /\p{L}$/u.test(tail);
}
