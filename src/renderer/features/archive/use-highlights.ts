import { useEffect, useEffectEvent, useRef, type RefObject } from "react";
import { spansIn, type Finder } from "../../../shared/search/find-text";
import { rangeOf, type TextPiece } from "../../kit/text-range";
import type { Match } from "./matches";

/** Reasoning is not searched, a formula is drawn twice over, and a code block's header is ours. */
const notSearched = "details, .katex, .code-block > .row";
const blocks = "p, li, td, th, pre, h1, h2, h3, h4, h5, h6";
const scrollGestures = ["wheel", "pointerdown", "keydown"];

/** The matches in a turn as it is drawn, where a phrase may run through bold text, links and coloured code. */
function rangesIn(turn: Element, finders: readonly Finder[]): Range[] {
  const pieces: TextPiece[] = [];
  const walker = document.createTreeWalker(turn, NodeFilter.SHOW_TEXT);
  let text = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (!parent?.closest(".prose") || parent.closest(notSearched)) continue;
    if (parent.closest(blocks) !== pieces.at(-1)?.node.parentElement?.closest(blocks)) text += "\n";
    pieces.push({ node, start: text.length });
    text += node.textContent;
  }
  return spansIn(text, finders).map(([start, end]) => rangeOf(pieces, start, end));
}

/**
 * Marks matches in the turns under an element, without touching what React rendered. `reveal` is told how far down its
 * turn the current match is, and again if that changes as formulas and code are drawn, until the person scrolls.
 * A new `request` reveals it once more; a conversation that is only read again does not.
 */
export function useHighlights(
  root: RefObject<HTMLElement | null>,
  finders: readonly Finder[],
  current: Match | undefined,
  request: string,
  reveal: (depth: number) => void,
): void {
  const revealNow = useEffectEvent(reveal);
  const scrolledSince = useRef<string>(undefined);
  useEffect(() => {
    const element = root.current;
    if (!element || finders.length === 0) return;
    const ended = new AbortController();
    let revealed = -1;
    const mark = () => {
      const [all, chosen] = [new Highlight(), new Highlight()];
      let [depth, inSight] = [Math.max(0, revealed), false];
      for (const turn of element.querySelectorAll<HTMLElement>("[data-turn]")) {
        const ranges = rangesIn(turn, finders);
        const isCurrent = current !== undefined && turn.dataset.turn === current.turn;
        const own = isCurrent ? (ranges[current.nth] ?? ranges.at(-1)) : undefined;
        for (const range of ranges) (range === own ? chosen : all).add(range);
        if (!isCurrent) continue;
        const [{ top }, frame] = [(own ?? turn).getBoundingClientRect(), element.getBoundingClientRect()];
        depth = Math.round(top - turn.getBoundingClientRect().top);
        inSight = top >= frame.top && top < frame.bottom;
      }
      CSS.highlights.set("match", all).set("current-match", chosen);
      if (current && scrolledSince.current !== request && (depth !== revealed || !inSight))
        revealNow((revealed = depth));
    };
    for (const name of scrollGestures)
      element.addEventListener(name, () => (scrolledSince.current = request), { signal: ended.signal, passive: true });
    // The list shifts itself to make up for turns whose height has changed, which can push the match out of sight.
    element.addEventListener("scrollend", mark, { signal: ended.signal, capture: true });
    const observer = new MutationObserver(mark);
    observer.observe(element, { childList: true, characterData: true, subtree: true });
    mark();
    return () => {
      ended.abort();
      observer.disconnect();
      for (const name of ["match", "current-match"]) CSS.highlights.delete(name);
    };
  }, [root, finders, current, request]);
}
