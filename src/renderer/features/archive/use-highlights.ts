import { useEffect, type RefObject } from "react";

/** Matches the words of a search. */
export function patternFor(query: string): RegExp | undefined {
  const words = query.match(/[\p{L}\p{N}_]+/gu);
  return words ? new RegExp(words.join("|"), "giu") : undefined;
}

/** Marks the words of a search in the prose under an element, without touching what React rendered. */
export function useHighlights(root: RefObject<HTMLElement | null>, query: string): void {
  useEffect(() => {
    const [element, pattern] = [root.current, patternFor(query)];
    if (!element || !pattern) return;
    const mark = () => {
      const highlight = new Highlight();
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        for (const { 0: word, index } of node.textContent?.matchAll(pattern) ?? []) {
          const ends = { startContainer: node, startOffset: index, endContainer: node, endOffset: index + word.length };
          if (node.parentElement?.closest(".prose")) highlight.add(new StaticRange(ends));
        }
      }
      CSS.highlights.set("match", highlight);
    };
    const observer = new MutationObserver(mark);
    observer.observe(element, { childList: true, subtree: true });
    mark();
    return () => {
      observer.disconnect();
      CSS.highlights.delete("match");
    };
  }, [root, query]);
}
