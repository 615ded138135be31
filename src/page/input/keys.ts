import type { keyCalls } from "../../shared/page-calls/keys";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import { pressNotice } from "../../shared/press-notice";

/** If main never releases the keys, as when it has crashed, the person gets them back after this. */
const longestHoldMs = 120_000;

/** Tells the person's keys from ours, and keeps theirs out of the composer while our prompt stands in it. */
export function keyHandlers(): PageHandlers<typeof keyCalls> {
  let lastKeyAt: number | undefined;
  let heldUntil = 0;
  let typed = "";
  /** Our own key, from when it is announced until it is let go. */
  let own: { key: string; down: boolean } | undefined;

  const isHolding = () => performance.now() < heldUntil;
  const isOwn = (key: string) => own?.key.toLowerCase() === key.toLowerCase();
  const withhold = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const listen = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
    addEventListener(type, (event) => event.isTrusted && listener(event), true);

  listen("keydown", (event) => {
    if (own && !own.down && isOwn(event.key)) return void (own.down = true);
    lastKeyAt = performance.now();
    const pastes = (event.ctrlKey || event.metaKey) && event.key === "v";
    if (!isHolding() || pastes) return;
    withhold(event);
    typed += textOf(event);
  });
  listen("keyup", (event) => {
    if (own?.down && isOwn(event.key)) own = undefined;
    else if (isHolding()) withhold(event);
  });
  listen("paste", (event) => {
    if (!isHolding()) return;
    withhold(event);
    typed += event.clipboardData?.getData("text/plain") ?? "";
  });
  listen("compositionupdate", () => (lastKeyAt = performance.now()));
  // A site may listen for Enter on its window from before this script was loaded.
  // `pressNotice` is sent by a listener that is injected ahead of the site's scripts, so it still comes first.
  addEventListener(
    pressNotice,
    (notice) => {
      const personsEnter = (notice as CustomEvent).detail === "keydown" && !(isOwn("Enter") && !own?.down);
      if (!personsEnter || !isHolding()) return;
      notice.preventDefault();
      lastKeyAt = performance.now();
      typed += "\n";
    },
    true,
  );

  return {
    sinceLastKey: () => (lastKeyAt === undefined ? undefined : performance.now() - lastKeyAt),
    expectKey: (key) => void (own = { key, down: false }),
    holdKeys: () => void (heldUntil = performance.now() + longestHoldMs),
    releaseKeys: ({ force }) => {
      const text = typed;
      typed = "";
      if (force || text === "") heldUntil = 0;
      return text;
    },
  };
}

/** What a key would have put into an editor. */
function textOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  // AltGr, which many layouts need for plain characters, is reported as Control and Alt.
  if (metaKey || (ctrlKey && !altKey)) return "";
  if (key === "Backspace") return "\b";
  if (key === "Enter") return "\n";
  return [...key].length === 1 ? key : "";
}
