import { endsAlike } from "../../../shared/markdown/wording";
import type { StreamFacts } from "../facts";
import type { Match } from "./match";
import { isPayload, isSourceOf, keepsAllOf, restAfter } from "./own-markdown";

/** The reply as the page shows it. */
export interface Shown {
  /** The text of each of its turns. */
  texts: readonly string[];
  /** It has artifacts or images too. */
  hasArtifacts?: boolean;
}

/** Two texts that begin with this many equal letters are taken to be the same text. */
const distinctLetters = 40;

/** How much the page shows of a stream that has ended well, and whether the stream's text can stand for the page's. */
export function howMuchIsDrawn(
  match: Match,
  answersPrompt: boolean,
  shown: Shown,
): Pick<StreamFacts, "drawn" | "text"> {
  const { assembly, shownLetters, otherLetters } = match;
  const { text, wording } = assembly;
  const { texts, hasArtifacts = false } = shown;
  const turn = texts.at(-1) ?? "";
  const missing = wording.length - shownLetters;
  if (missing === 0) {
    const same = otherLetters === 0 && !hasArtifacts && isSourceOf(text, turn);
    return { drawn: otherLetters === 0 && endsAlike(text, turn) ? "all" : "words", text: same ? text : undefined };
  }
  // The two may only spell their last words differently, as with maths.
  if (otherLetters > 0 && missing < otherLetters * 2 + distinctLetters) return {};
  if (isPayload(restAfter(text, shownLetters), hasArtifacts)) return {};
  const ours = answersPrompt || shownLetters >= distinctLetters;
  const sure = ours && match.exact && texts.length === 1 && !hasArtifacts && keepsAllOf(text, turn);
  return { drawn: "part", text: sure ? text : undefined };
}
