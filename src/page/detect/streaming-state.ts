import { queryAll } from "../dom/query";
import { contains, selfAndAncestors } from "../dom/tree";
import { visibleText } from "../dom/visible-text";
import type { Turn } from "../read/turn";
import { streamingWords } from "./vocabulary";

const marked = [
  ...streamingWords.attributes.flatMap((name) => [`[${name}=""]`, `[${name}=true]`]),
  ...streamingWords.states.flatMap((state) => [`[data-state=${state}]`, `[data-status=${state}]`, `[status=${state}]`]),
  ...streamingWords.classes.flatMap((word) => [`.${word}`, `[class$=${word}]`, `[class*="${word} "]`]),
].join(", ");

/** Some sites never remove the attribute, so it is ignored once the reply has not grown for this long. */
const trustedForMs = 30_000;

/** Reads whether a reply is still being written from its own classes and attributes, such as `data-streaming`. */
export class StreamingState {
  private length = 0;
  private grewAt = performance.now();

  /** Markup that the earlier reply has too is permanent, and says nothing about progress. */
  isStreaming(reply: Turn, earlier: Turn | undefined): boolean {
    const marks = marksOn(reply.anchor).filter((mark) => !earlier || !contains(mark, earlier.anchor));
    if (marks.length === 0 || (earlier && marksOn(earlier.anchor).some((mark) => !contains(mark, reply.anchor))))
      return false;
    const { length } = visibleText(reply.anchor);
    if (length !== this.length) [this.length, this.grewAt] = [length, performance.now()];
    return performance.now() - this.grewAt < trustedForMs;
  }
}

function marksOn(turn: Element): Element[] {
  const around = [...selfAndAncestors(turn)].slice(0, 3).filter((element) => element.matches(marked));
  return [...around, ...queryAll(turn, marked)].filter(
    (mark) => !streamingWords.negated.test(mark.getAttribute("class") ?? ""),
  );
}
