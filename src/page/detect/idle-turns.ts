import type { Selectors } from "../../shared/config";
import type { Candidate as ReportedCandidate } from "../../shared/page-calls/meaning";
import { editable } from "../dom/fields";
import { isShown } from "../dom/layout";
import type { Query } from "../dom/query";
import { childElements, closest, contains, outermost, pageOrder } from "../dom/tree";
import { collapseWhitespace, visibleText } from "../dom/visible-text";
import type { DetectorHost } from "./host";
import { namedTurns } from "./named-turns";
import { peripheral } from "./vocabulary";
import { fixedScores, thresholds } from "./weights";

export interface IdleTurns {
  detected?: { selectors: Selectors; score: number };
  candidates: ReportedCandidate[];
  /** The page shows a conversation whose replies the selectors in use don't match. */
  missed: boolean;
}

/** Detects turns while no exchange is running, by the selectors remembered from an earlier one or by names in the markup. */
export function idleTurns(page: DetectorHost, query: Query, remembered: Selectors): IdleTurns {
  const has = (wanted: string) => page.turns().some(({ role, element }) => element && role === wanted);
  if (has("assistant") && (has("user") || page.parts().selectors("user_blocks").length === 0))
    return { candidates: [], missed: false };
  const shows = (list?: string[]) => list?.every((css) => query(`:is(${css})`).some((match) => isShown(match)));
  if (!has("assistant") && shows(remembered.message_blocks) && shows(remembered.user_blocks))
    return { detected: { selectors: remembered, score: fixedScores.rememberedTurns }, candidates: [], missed: true };

  const pairs = namedTurns(query, page.composer()).map((pair) => ({
    ...pair,
    selector: `${pair.user}, ${pair.assistant}`,
  }));
  const [best] = pairs;
  /** Rendered Markdown, more than a greeting, that stands outside every turn. */
  const hasLooseProse = () =>
    outermost(query("[class*=markdown], .prose"))
      .filter((element) => isShown(element) && !page.inTurn(element) && !closest(element, `${peripheral}, ${editable}`))
      .reduce((sum, { textContent }) => sum + collapseWhitespace(textContent).length, 0) > 400;
  return {
    detected:
      best && best.score >= thresholds.adopt
        ? { selectors: { message_blocks: [best.selector], user_blocks: [best.user] }, score: best.score }
        : undefined,
    candidates: pairs.slice(0, 3).map(({ selector, score }) => ({ selector, score })),
    missed:
      !has("assistant") &&
      (best !== undefined || page.turns().filter(({ element }) => element).length > 1 || hasLooseProse()),
  };
}

/** Whether something before the composer holds two or more rows of text with one tag, as any thread does. */
export function hasRowsOfText(page: DetectorHost): boolean {
  const composer = page.composer();
  return page.query("div, section, main, ul, ol").some((list) => {
    if (!composer || list.childElementCount < 2 || pageOrder(composer, list) < 0) return false;
    if (closest(list, `${peripheral}, header, a`) || !isShown(list)) return false;
    const isRow = (row: Element) =>
      !contains(row, composer) && !row.matches("a, span") && visibleText(row).trim() !== "";
    const tags = childElements(list).flatMap((row) => (isRow(row) ? row.localName : []));
    return new Set(tags).size < tags.length;
  });
}
