import type { Emitter } from "../../node/emitter";
import type { AppEvent } from "../../shared/events";

/** A command that opens no pane, or a site that is slow to load, keeps the window back for no longer than this. */
const longestWaitMs = 2000;

/**
 * Resolves once the command that started the app has sent its prompt, or needs the person. Until then the window's own
 * page, and the panes that it would bring back, would compete with that command's site for the processor.
 */
export function commandUnderWay(events: Emitter<AppEvent>): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, longestWaitMs);
  const stop = events.on(
    (event) => event.type === "pane" && !["loading", "ready"].includes(event.pane.state) && resolve(),
  );
  return promise.finally(() => {
    clearTimeout(timer);
    stop();
  });
}
