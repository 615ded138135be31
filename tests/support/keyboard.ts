import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { withDisplay } from "../../scripts/setup/display.js";
import { Bridge, type Target } from "./bridge";
import { gate, until } from "./until";

/**
 * An app on a display of its own, and a person at its keyboard whose keys come through the X server. On a shared display
 * the apps of other test files would take the keyboard. Linux only.
 */
export async function appWithKeyboard() {
  const [display, finished] = [Promise.withResolvers<Record<string, string>>(), gate()];
  withDisplay((variables) => (display.resolve(variables), finished.opened), true).catch((error) =>
    display.reject(error),
  );
  const bridge = new Bridge({ ...(await display.promise), WAYLAND_DISPLAY: undefined });
  const xdotool = (...args: string[]) => promisify(execFile)("xdotool", args, { env: bridge.env });

  return {
    bridge,
    /** Presses keys by their X names, such as `a`, `BackSpace` and `Return`. */
    press: (...keys: string[]) => xdotool("key", ...keys),
    /** Shows a target's pane, clicks its composer, and returns that tab from among the site's background ones. */
    async clickComposer({ name, site }: Target) {
      await bridge.ok(["rpc", "show", JSON.stringify({ target: name })]);
      const selector = site.config().selectors.input_box;
      let moves = 0;
      return until(async () => {
        const tabs = site.tabs;
        const look = () => Promise.all(tabs.map((tab) => tab.evaluate(watchPointer, selector).catch(() => undefined)));
        await look();
        await xdotool("mousemove", String(350 + ((moves++ * 470) % 950)), "401", "sleep", "0.1");
        const seen = await look();
        const index = seen.findIndex((one) => one?.composer);
        if (index < 0) return undefined;
        await xdotool("mousemove", ...seen[index].composer.map(String), "click", "1", "sleep", "0.2");
        return (await look())[index]?.clicked && tabs[index];
      }, "a click to reach the composer");
    },
    async dispose() {
      await bridge.dispose();
      finished.open();
    },
  };
}

/** Runs in the page, which learns where its composer is on the screen from the pointer passing over it. */
function watchPointer(selector: string) {
  if (window.pointer) return window.pointer;
  addEventListener("click", ({ target }) => (window.pointer.clicked ||= Boolean(target.closest(selector))), true);
  addEventListener("mousemove", ({ screenX, screenY, clientX, clientY }) => {
    const { right, bottom } = document.querySelector(selector).getBoundingClientRect();
    const corner = [screenX - clientX + right - 20, screenY - clientY + bottom - 8];
    // The app's own clicks in a background pane move a pointer too, but not along this line.
    if (screenY === 401) window.pointer.composer = corner.map(Math.round);
  });
  return (window.pointer = {});
}
