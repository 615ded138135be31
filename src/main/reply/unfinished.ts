const sentenceEnd = /[\p{Sentence_Terminal}\p{Extended_Pictographic}]\uFE0F?["'”’»)*_]*$/u;
const bareListNumber = /\n *\d+\\?\.$/;

/** Whether a reply's Markdown stops anywhere but at the end of a sentence. */
export function isUnfinished(text: string): boolean {
  const tail = text.slice(-20).trimEnd();
  return !sentenceEnd.test(tail) || bareListNumber.test(tail);
}
