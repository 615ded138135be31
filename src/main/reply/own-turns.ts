import { mentions } from "../../shared/echo";
import type { PageFacts } from "./facts";

/** Positions among the new turns. */
export interface OwnTurns {
  /** The turn that the prompt became, or -1. */
  echo: number;
  /** The reply runs from `start` up to, but not including, `end`. */
  start: number;
  end: number;
}

/** Finds the prompt among the turns that came after Send, and the run of replies that follows it. */
export function findOwnTurns({ turns, showsPrompts }: PageFacts, prompt: string | undefined): OwnTurns {
  const prompts = turns.flatMap(({ role }, index) => (role === "user" ? [index] : []));
  const echo =
    prompt === undefined
      ? prompts.at(-1)
      : // A site may show a long prompt as a file, so a lone new turn of the person's is ours whatever it says.
        prompts.length === 1
        ? prompts[0]
        : prompts.findLast((index) => mentions(turns[index]?.text ?? "", prompt));
  const none = { echo: echo ?? -1, start: 0, end: 0 };
  // Files that go without text may leave no turn that can be read.
  if (echo === undefined && showsPrompts && prompt !== "") return none;
  const from = echo ?? (prompt === undefined ? turns.length - 1 : 0);
  const start = turns.findIndex(({ role }, index) => role === "assistant" && index >= from);
  const end = turns.findIndex(({ role }, index) => role === "user" && index > start);
  return start === -1 ? none : { ...none, start, end: end === -1 ? turns.length : end };
}
