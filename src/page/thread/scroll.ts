import { scrollerOf } from "../dom/layout";
import { scrollList, viewOf } from "../dom/scroll-list";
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
  const { top } = viewOf(scroller);
  const height = scroller.clientHeight;
  const reversed = getComputedStyle(scroller).flexDirection === "column-reverse";
  const fromEnd = () => (reversed ? -scroller.scrollTop : scroller.scrollHeight - height - scroller.scrollTop);

  const distanceTo = (place: "up" | "down" | number) => {
    // Each step keeps half a screen of mounted turns in view, so that main can align them with the next batch.
    if (place === "up") return Math.min(-height / 3, first.getBoundingClientRect().top - top - height / 2);
    if (place === "down") return Math.max(height / 3, last.getBoundingClientRect().bottom - top - height / 2);
    return place === 0 ? far : fromEnd() - place;
  };
  const distance = where === "stay" ? 0 : distanceTo(where);
  const moving = scrollList(scroller, distance, where === "up" ? first : where === "down" ? last : undefined);
  // These are measured before the list redraws, which may remove `first`.
  const position = {
    scrollable: scroller.scrollHeight > height + 1,
    fromEnd: Math.max(0, Math.round(fromEnd())),
    blankAbove: first.getBoundingClientRect().top - top > height * 1.5,
  };
  return { ...position, moved: await moving };
}
