import { sleep } from "../../node/deadline";
import { PageChanged } from "./injected-script";
import { paneTimings } from "./timings";

/** Starts over if the page changes meanwhile, so it is only for work that is safe to repeat. */
export async function retryIfPageChanged<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof PageChanged) || attempt === 5) throw error;
      await sleep(paneTimings.retryStep * attempt, signal);
    }
  }
}

/** For polling: a page that is changing is asked again. */
export function ignorePageChanged(error: unknown): undefined {
  if (!(error instanceof PageChanged)) throw error;
  return undefined;
}
