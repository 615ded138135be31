import type { Selectors } from "../../shared/config";
import { sure } from "../../shared/meaning";
import type { Candidate } from "../../shared/page-calls/meaning";
import { editable } from "../controls";
import { closest, isShown, outermost } from "../dom";
import { squeeze } from "../read/rules";
import type { Watcher } from "../watcher";
import { namedTurns } from "./named-turns";
import type { Query } from "./selector-for";
import { margins } from "./words";

export interface IdleTurns {
  found?: { selectors: Selectors; score: number };
  candidates: Candidate[];
  /** The page shows a conversation whose replies the selectors in use don't match. */
  missed: boolean;
}

/** The turns with no exchange to go by: by the selectors that an earlier one proved, or by the names in the markup. */
export function idleTurns({ thread, controls, parts }: Watcher, query: Query, remembered: Selectors): IdleTurns {
  const has = (wanted: string) => thread.turns.some(({ role, element }) => element && role === wanted);
  if (has("assistant") && (has("user") || parts.selectors("user_blocks").length === 0))
    return { candidates: [], missed: false };
  const shows = (list?: string[]) => list?.every((css) => query(`:is(${css})`).some((match) => isShown(match)));
  if (!has("assistant") && shows(remembered.message_blocks) && shows(remembered.user_blocks))
    return { found: { selectors: remembered, score: 0.9 }, candidates: [], missed: true };

  const pairs = namedTurns(query, controls.composer()).map((pair) => ({
    ...pair,
    selector: `${pair.user}, ${pair.assistant}`,
  }));
  const [best] = pairs;
  /** Rendered Markdown, more than a greeting, that stands outside every turn. */
  const hasLooseProse = () =>
    outermost(query("[class*=markdown], .prose"))
      .filter(
        (element) => isShown(element) && !thread.turnAround(element) && !closest(element, `${margins}, ${editable}`),
      )
      .reduce((sum, { textContent }) => sum + squeeze(textContent).length, 0) > 400;
  return {
    found:
      best && best.score >= sure
        ? { selectors: { message_blocks: [best.selector], user_blocks: [best.user] }, score: best.score }
        : undefined,
    candidates: pairs.slice(0, 3).map(({ selector, score }) => ({ selector, score })),
    missed:
      !has("assistant") &&
      (best !== undefined || thread.turns.filter(({ element }) => element).length > 1 || hasLooseProse()),
  };
}
