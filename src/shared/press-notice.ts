/** The events of pressing a control, with the mouse or with Enter. */
export const pressEvents = ["keydown", "pointerdown", "mousedown", "pointerup", "mouseup", "click"];

/**
 * A custom event fired just before each of `pressEvents`, with that event's type as `detail`. Cancelling it cancels the
 * press.
 */
export const pressNotice = "ai-cli-bridge-press";

/**
 * Runs before any script of the site. Listeners are called in the order that they were added, so only one this early
 * can keep a press from those that a site has on its window. It reaches the page script through a DOM event, because
 * after a change of renderer process Chromium 146 runs this script and the page script in different isolated worlds.
 */
export const pressNoticeSource = `for (const type of ${JSON.stringify(pressEvents)}) addEventListener(type, (event) => {
  if (!event.isTrusted || (type === "keydown" && event.key !== "Enter")) return;
  const notice = new CustomEvent("${pressNotice}", { detail: type, composed: true, cancelable: true });
  if (event.composedPath()[0].dispatchEvent(notice)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);`;
