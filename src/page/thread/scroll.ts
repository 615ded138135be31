import { scrollerOf, waitForFrames } from "../dom/layout";
import type { Turn } from "../read/turn";

const far = 1e9;

/** Moves through a thread. Everything is relative, because a `column-reverse` list counts its scrollTop downwards from 0. */
export async function scrollThread(turns: readonly Turn[], where: "up" | "down" | "stay" | number) {
  const filled = turns.filter(
    ({ anchor, beside }) =>
      anchor.textContent !== "" || anchor.shadowRoot || beside.length > 0 || anchor.querySelector("img"),
  );
  const [first, last] = [filled[0]?.anchor, filled.at(-1)?.anchor];
  if (!first || !last) return { moved: false, scrollable: false, fromEnd: 0, blankAbove: false };
  const scroller = scrollerOf(first);
  const top = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  const height = scroller.clientHeight;
  const by = (distance: number) => scroller.scrollBy({ top: distance, behavior: "instant" });
  const before = scroller.scrollTop;
  const reversed = getComputedStyle(scroller).flexDirection === "column-reverse";
  const fromEnd = () => (reversed ? -scroller.scrollTop : scroller.scrollHeight - height - scroller.scrollTop);

  // Each step keeps half a screen of mounted turns in view, so that main can align them with the next batch.
  if (where === "up") by(Math.min(-height / 3, first.getBoundingClientRect().top - top - height / 2));
  else if (where === "down") by(Math.max(height / 3, last.getBoundingClientRect().bottom - top - height / 2));
  else if (where !== "stay") by(where === 0 ? far : fromEnd() - where);

  const result = {
    moved: Math.abs(scroller.scrollTop - before) >= 1,
    scrollable: scroller.scrollHeight > height + 1,
    fromEnd: Math.max(0, Math.round(fromEnd())),
    blankAbove: first.getBoundingClientRect().top - top > height * 1.5,
  };
  if (result.moved) await waitForFrames(3);
  return result;
}
