import type { PageHandlers } from "../shared/page-calls/page-call";
import type { pointingCalls } from "../shared/page-calls/pointing";
import { closest, contains } from "./dom";
import { elementOf } from "./refs";
import type { Watcher } from "./watcher";

export function requireElement(ref: number): Element {
  const element = elementOf(ref);
  if (!element) throw new Error("gone");
  return element;
}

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

export function clickDirectly(element: Element): void {
  element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
}

const pressEvents = ["keydown", "pointerdown", "mousedown", "pointerup", "mouseup", "click"];
const guardMs = 5000;
let guard: { landed: boolean; end: AbortController } | undefined;

const effectMs = 300;
let lastPress = { at: 0, endedSpinner: false };

export function watchPresses(watcher: () => Watcher): void {
  const note = (event: Event) => {
    const button = closest(
      event.composedPath().find((node) => node instanceof Element),
      "button, [role=button]",
    );
    if (!button || watcher().thread.turnAround(button)) return;
    const press = (lastPress = { at: Date.now(), endedSpinner: false as boolean });
    // Timed here, because on a busy machine main hears of the spinner too late to tell.
    const spinning = () => watcher().catchUp().signals.spinning();
    if (spinning()) setTimeout(() => (press.endedSpinner = !spinning()), effectMs);
  };
  addEventListener("click", note, true);
}

/** The page can shift between measuring a point and pressing it, and then another control would be under the mouse. */
export const pointingHandlers: PageHandlers<typeof pointingCalls> = {
  guardClick: (ref) => {
    const element = requireElement(ref);
    guard?.end.abort();
    const current = (guard = { landed: false as boolean, end: new AbortController() });
    const check = (event: Event) => {
      if (!event.isTrusted || current.landed || (event instanceof KeyboardEvent && event.key !== "Enter")) return;
      if (event.type.endsWith("down") && event.composedPath().includes(element)) return void (current.landed = true);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of pressEvents) addEventListener(type, check, { capture: true, signal: current.end.signal });
    setTimeout(() => current.end.abort(), guardMs);
  },
  focusForEnter: (ref) => {
    const element = requireElement(ref);
    if (!(element instanceof HTMLElement && element.matches("button, a[href], input[type=submit]"))) return false;
    element.focus({ preventScroll: true });
    return (element.getRootNode() as Document | ShadowRoot).activeElement === element;
  },
  lastPress: () => lastPress,
  clickLanded: () => {
    // With no guard this is a new document, which the click led to. One that has timed out saw too little to say no.
    const landed = !guard || guard.landed || guard.end.signal.aborted;
    guard?.end.abort();
    return landed;
  },
};
