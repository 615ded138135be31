import { onEvent, windowCall } from "./bridge";
import { reportFailure } from "./status-store";

/** The pane that last had the keyboard focus, unless one of our controls outside a dialog has had it since. */
let lastFocusedPane: string | undefined;

export function followFocus(): void {
  onEvent((event) => {
    if (event.type !== "pane_focused") return;
    lastFocusedPane = event.target;
    // Our control would otherwise keep its focus ring, and get the focus back when a dialog closes.
    if (document.activeElement instanceof HTMLElement && !document.activeElement.closest("dialog"))
      document.activeElement.blur();
  });
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && !target.closest("dialog")) lastFocusedPane = undefined;
  });
}

/** A pane can take the focus only once it has been placed, so this waits for a frame. */
export function focusPane(target: string): void {
  requestAnimationFrame(() => reportFailure(windowCall("focusPane", target)));
}

/** Gives the focus back to the pane that a dialog took it from. */
export function restorePaneFocus(stillWanted: (target: string) => boolean): void {
  requestAnimationFrame(() => {
    if (lastFocusedPane && stillWanted(lastFocusedPane) && document.hasFocus())
      reportFailure(windowCall("focusPane", lastFocusedPane));
  });
}
