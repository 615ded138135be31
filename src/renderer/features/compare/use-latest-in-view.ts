import { useLayoutEffect, useRef, type RefObject } from "react";

/**
 * Scrolls to the latest round when it begins, and while it grows keeps as much of it in view as fits, from its prompt
 * down. Returns the function that lets go of it until the next round, for when the person looks elsewhere.
 */
export function useLatestInView(scroller: RefObject<HTMLElement | null>, latest: string | undefined): () => void {
  const observer = useRef<ResizeObserver>(undefined);
  const letGo = () => observer.current?.disconnect();
  useLayoutEffect(() => {
    const root = scroller.current;
    const list = root?.querySelector("ol");
    if (!root || !list) return;
    const following = (observer.current = new ResizeObserver(() => {
      const round = list.lastElementChild;
      if (round) root.scrollBy(0, round.getBoundingClientRect().top - root.getBoundingClientRect().top);
    }));
    following.observe(list);
    following.observe(root);
    return () => following.disconnect();
  }, [scroller, latest]);
  return letGo;
}
