import { sleep } from "../../node/deadline";
import type { TargetConfig } from "../../shared/config";
import { messageOf } from "../../shared/errors";
import type { Pane } from "../panes/pane";
import type { Log } from "../targets/log";
import { pageTimings } from "./timings";

interface CrashedPage {
  readonly pane: Pane;
  readonly config: TargetConfig;
  readonly log: Log;
  readonly crashed: boolean;
}

/** Reloads a page whose process has crashed, and waits longer each time that it crashes again. */
export class CrashRecovery {
  private attempts = 0;
  private attemptedAt = 0;

  constructor(
    private readonly page: CrashedPage,
    private readonly closed: AbortSignal,
  ) {}

  /** Resolves once the page has a document again, or has been closed. */
  async reload(url: string): Promise<void> {
    const { page } = this;
    const { firstReload, longestReload, stable } = pageTimings;
    if (Date.now() - this.attemptedAt > stable) this.attempts = 0;
    while (page.crashed) {
      const delay = Math.min(firstReload * 2 ** this.attempts++, longestReload);
      this.attemptedAt = Date.now() + delay;
      page.log.warn(`The page crashed; reloading it in ${delay} ms.`);
      try {
        await sleep(delay, this.closed);
        await page.pane.page.revive();
        await page.pane.navigate(
          { url: url === "about:blank" ? page.config.base_url : url },
          AbortSignal.timeout(page.config.timeouts.page_load * 1000),
        );
      } catch (error) {
        page.log.debug(`Reloading failed: ${messageOf(error)}`);
      }
    }
  }
}
