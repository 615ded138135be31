import { fencesOf } from "../../../../shared/conversation/fences";
import { plainText } from "../../../../shared/markdown/plain-text";

/** The texts in which a reply may hold its answer: each code block, or without any, the reply itself. */
export function answersIn(reply: string): string[] {
  const blocks = fencesOf(reply).map(({ code }) => code);
  return blocks.length > 0 ? blocks : [reply, /\{[^]*\}/.exec(plainText(reply))?.[0] ?? ""];
}
