import type { LivePage } from "../../conversation/live-page";
import { syncTimings } from "./timings";

/**
 * Waits until a conversation has been drawn. A site may show some turns and fetch the rest, and what sync takes for
 * whole it never reads again. An address that has outlasted the wait twice is a long poll, and is no longer waited for.
 */
export class Settling {
  private readonly outlasted = new Map<string, number>();

  constructor(private readonly page: LivePage) {}

  async wait(since: number, signal: AbortSignal): Promise<void> {
    const { page, outlasted } = this;
    const { transcript } = page;
    const open = () =>
      page.pane.requests
        .since(since)
        .filter(({ endedAt }) => !endedAt)
        .map(({ path }) => path.replaceAll(transcript.siteId ?? "", ""))
        .filter((path) => (outlasted.get(path) ?? 0) < 2);
    const deadline = Date.now() + syncTimings.restOfConversation;
    for (let grew = true; grew || (open().length > 0 && Date.now() < deadline);) {
      await page.until(deadline - Date.now(), signal, () => open().length === 0);
      const count = transcript.turns.length;
      await page.until(syncTimings.drawn, signal, () => transcript.turns.length !== count);
      await page.refresh(signal);
      grew = transcript.turns.length !== count;
    }
    for (const path of new Set(open())) outlasted.set(path, (outlasted.get(path) ?? 0) + 1);
  }
}
