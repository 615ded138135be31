import { onEvent, windowCall } from "../bridge";
import { attempt } from "../shell/shell-store";

/** The pane that had the keyboard last, unless one of our controls has had it since. A dialog only borrows it. */
let holder: string | undefined;

export function followKeyboard(): void {
  onEvent((event) => {
    if (event.type !== "pane_focused") return;
    holder = event.target;
    // It would otherwise go on looking focused, and get the keyboard when a dialog closes.
    if (document.activeElement instanceof HTMLElement && !document.activeElement.closest("dialog"))
      document.activeElement.blur();
  });
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && !target.closest("dialog")) holder = undefined;
  });
}

/** A pane can take the keyboard only once it has been placed, so this waits for a frame. */
export function giveKeyboard(target: string): void {
  requestAnimationFrame(() => attempt(windowCall("focusPane", target)));
}

/** Hands the keyboard back to the pane that a dialog took it from. */
export function returnKeyboard(stillWanted: (target: string) => boolean): void {
  requestAnimationFrame(() => {
    if (holder && stillWanted(holder) && document.hasFocus()) attempt(windowCall("focusPane", holder));
  });
}
