import type { PageHandlers } from "../../shared/page-calls/page-call";
import type { pointingCalls } from "../../shared/page-calls/pointing";
import { guarded } from "../dom/faults";
import { requireElement } from "../dom/refs";
import { closest, contains } from "../dom/tree";
import { ClickGuard } from "./click-guard";
import type { InputContext } from "./context";

/** Where a click lands on the element, once it is in view; nothing if something else covers it. */
export function clickPoint(element: Element): { x: number; y: number } | undefined {
  const point = () => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
    return hit && contains(element, hit) ? { x, y } : undefined;
  };
  if (!point()) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  return point();
}

let guard: ClickGuard | undefined;

const effectMs = 300;
let lastPress = { at: 0, endedSpinner: false };

export function watchPresses(page: () => InputContext): void {
  const note = (event: Event) => {
    const button = closest(
      event.composedPath().find((node) => node instanceof Element),
      "button, [role=button]",
    );
    if (!button || page().thread.turnContaining(button)) return;
    const press = (lastPress = { at: Date.now(), endedSpinner: false as boolean });
    // Timed here, because on a busy machine main hears of the spinner too late to tell.
    const spinning = () => page().refresh().signals.spinning();
    if (spinning())
      setTimeout(
        guarded(() => (press.endedSpinner = !spinning())),
        effectMs,
      );
  };
  addEventListener("click", guarded(note), true);
}

export const pointingHandlers: PageHandlers<typeof pointingCalls> = {
  guardClick: (ref) => {
    guard?.end();
    guard = new ClickGuard(requireElement(ref));
  },
  focusForEnter: (ref) => {
    const element = requireElement(ref);
    if (!(element instanceof HTMLElement && element.matches("button, a[href], input[type=submit]"))) return false;
    element.focus({ preventScroll: true });
    return (element.getRootNode() as Document | ShadowRoot).activeElement === element;
  },
  lastPress: () => lastPress,
  // If there is no guard, the click navigated to this new document, so it landed.
  clickLanded: () => guard?.end() ?? true,
};
