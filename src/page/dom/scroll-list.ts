import { waitForFrames } from "./layout";

/** How long a list gets to draw the rows that have come into view, counted from when the page is drawing. */
const rowsWithinMs = 2000;
/** An overloaded machine may leave a page without a frame for this long. */
const slowestFrameMs = 5000;

/** The lists that have been seen to draw rows because they were scrolled. */
const virtualLists = new WeakSet<Element>();

/** Where the part of a list that is in view begins and ends, in the window. */
export function viewOf(list: Element): { top: number; bottom: number } {
  const top = list === document.scrollingElement ? 0 : list.getBoundingClientRect().top;
  return { top, bottom: top + list.clientHeight };
}

/**
 * Scrolls a list by `distance`, and returns whether it moved. A virtual list may draw its rows late, as when it waits for
 * the scrolling to pause, and a further step would pass over them. So where the step uncovers a blank beyond `edge`, the
 * last known row in that direction, this waits for the list to change.
 */
export async function scrollList(list: Element, distance: number, edge?: Element): Promise<boolean> {
  const before = list.scrollTop;
  list.scrollBy({ top: distance, behavior: "instant" });
  const moved = Math.abs(list.scrollTop - before);
  if (moved < 1) return false;

  const [row, view] = [edge?.getBoundingClientRect(), viewOf(list)];
  const blank = row && (distance < 0 ? row.top > view.top : row.bottom < view.bottom);
  // At the very end of an ordinary list, the blank is only its padding.
  const mayHaveMore = moved > Math.abs(distance) - 1 || virtualLists.has(list);
  const { promise: changed, resolve } = Promise.withResolvers<boolean>();
  const observer = new MutationObserver(() => resolve(true));
  observer.observe(list, { childList: true, characterData: true, subtree: true });
  if (blank && mayHaveMore) {
    void waitForFrames(2, slowestFrameMs).then(() => setTimeout(resolve, rowsWithinMs, false));
    await changed;
  }
  await waitForFrames(3);
  observer.disconnect();
  resolve(false);
  if (await changed) virtualLists.add(list);
  return true;
}
