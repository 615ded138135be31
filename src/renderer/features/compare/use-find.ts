import { useEffect, useMemo, useState, type RefObject } from "react";
import { textOf } from "../../../shared/content";
import type { RoundView } from "../../../shared/window-chat";
import { rangeOf, type TextPiece } from "../../kit/text-range";

const patternOf = (query: string) => new RegExp(query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "giu");

/** Each place in these rounds that has the words, as its round and its number within that round. */
function matchesIn(rounds: RoundView[], query: string): { round: string; nth: number }[] {
  const pattern = patternOf(query);
  return rounds.flatMap(({ id, prompt = "", exchanges }) => {
    const words = [prompt, ...exchanges.map(({ blocks }) => textOf(blocks))].join("\n");
    return [...words.matchAll(pattern)].map((_, nth) => ({ round: id, nth }));
  });
}

/** The places in the prose under an element. Highlighting cuts a line of code into many nodes, which a match may span. */
function rangesIn(root: Element, query: string): Range[] {
  return [...root.querySelectorAll(".prose")].flatMap((prose) => {
    const walker = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
    const nodes: TextPiece[] = [];
    let words = "";
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      nodes.push({ node, start: words.length });
      words += node.textContent;
    }
    return [...words.matchAll(patternOf(query))].map(({ 0: match, index }) =>
      rangeOf(nodes, index, index + match.length),
    );
  });
}

/** Finds words in a session's rounds, drawn or not, starting from the latest. It marks them and scrolls to the current one. */
export function useFind(scroller: RefObject<HTMLElement | null>, rounds: RoundView[], query: string) {
  const matches = useMemo(() => (query ? matchesIn(rounds, query) : []), [rounds, query]);
  const [cursor, setCursor] = useState<{ query: string; round: string; nth: number }>();
  const chosen = matches.findIndex(
    ({ round, nth }) => cursor?.query === query && cursor.round === round && cursor.nth === nth,
  );
  const index = chosen < 0 ? matches.length - 1 : chosen;
  const { round, nth = 0 } = matches[index] ?? {};

  useEffect(() => {
    const root = scroller.current;
    if (!root || !query) return;
    const mark = () => {
      const found = root.querySelector('[data-found="true"]');
      const inRound = found ? rangesIn(found, query) : [];
      // Markdown has words that are not drawn, such as a link's address.
      const current = inRound[nth] ?? inRound.at(-1);
      const all = new Highlight();
      for (const range of rangesIn(root, query)) all.add(range);
      CSS.highlights.set("match", all);
      CSS.highlights.set("current-match", Object.assign(new Highlight(...(current ? [current] : [])), { priority: 1 }));
      return current ?? found;
    };
    const place = mark()?.getBoundingClientRect();
    const view = root.getBoundingClientRect();
    if (place && (place.top < view.top || place.bottom > view.bottom))
      root.scrollBy(0, place.top - view.top - view.height / 3);
    const observer = new MutationObserver(mark);
    observer.observe(root, { childList: true, subtree: true, characterData: true });
    return () => {
      observer.disconnect();
      for (const name of ["match", "current-match"]) CSS.highlights.delete(name);
    };
  }, [scroller, query, round, nth]);

  const step = (by: -1 | 1) => {
    const next = matches.at((index + by) % matches.length);
    if (next) setCursor({ query, ...next });
  };
  return { round, found: { match: index + 1, matches: matches.length }, step };
}
