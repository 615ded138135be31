import { within } from "../../node/deadline";
import { cancelled, messageOf } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import type { Turn } from "../conversation/transcript";
import { fetchBlocks } from "./fetch-blocks";
import { readerTimings } from "./timings";

/** Fetches images and frames as they show, without clicking or scrolling, since the person may be using the page. */
export function readPassively(page: LivePage): void {
  const triedAt = new WeakMap<Turn, number>();
  let timer: NodeJS.Timeout | undefined;

  async function read(signal: AbortSignal): Promise<void> {
    const { transcript } = page;
    if (!page.config.history || transcript.temporary) return;
    const [first] = transcript.turns;
    if (!transcript.fromStart && first?.mounted && first.role === "user") {
      // A thread that fits its pane has nothing above it to load.
      const { scrollable } = await page.pane.call("scrollThread", "stay", signal);
      if (!scrollable) transcript.setExtent({ fromStart: true });
    }
    for (const turn of transcript.turns) {
      if (turn.open || !turn.mounted || triedAt.get(turn) === turn.revision) continue;
      triedAt.set(turn, turn.revision);
      await fetchBlocks(page, transcript, turn, false, signal);
    }
  }

  page.tracker.edited.on(({ turns, transcript }) => {
    if (turns.length === 0) return;
    timer ??= setTimeout(
      () => {
        timer = undefined;
        within(readerTimings.passivePass, cancelled, page.alive, read).catch((error: unknown) =>
          page.log.debug(`Fetching images and frames stopped: ${messageOf(error)}`),
        );
      },
      Math.max(readerTimings.afterChange, transcript.doubtedUntil - Date.now()),
    );
  });
}
