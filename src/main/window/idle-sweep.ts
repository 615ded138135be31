import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { WebContents } from "electron";
import type { Emitter } from "../../node/emitter";
import type { AppEvent } from "../../shared/events";

const quietMs = 5000;

/** V8's `gc`, which the flag gives only to contexts made after it is set. */
function collector(): (options: object) => void {
  setFlagsFromString("--expose-gc");
  return runInNewContext("gc") as (options: object) => void;
}

/**
 * Gives back the memory that work has left in this process and in our own page, once the app has gone quiet. V8 collects
 * as it allocates, so a process that mostly waits would keep it. Returns the function that ends this.
 */
export function sweepWhenIdle(events: Emitter<AppEvent>, page: WebContents): () => void {
  let collect: ReturnType<typeof collector> | undefined;
  const sweep = async () => {
    collect ??= collector();
    collect({ type: "major", execution: "sync", flavor: "last-resort" });
    page.debugger.attach();
    await page.debugger.sendCommand("HeapProfiler.collectGarbage").finally(() => page.debugger.detach());
  };
  // It fails only while the page is crashed or closing.
  const timer = setTimeout(() => void sweep().catch(() => {}), quietMs).unref();
  const stop = events.on(() => timer.refresh());
  return () => {
    stop();
    clearTimeout(timer);
  };
}
