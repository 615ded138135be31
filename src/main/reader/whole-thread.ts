import { neverAborts, within } from "../../node/deadline";
import { cancelled, messageOf } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { threadLoaded } from "../conversation/navigation";
import type { Turn } from "../conversation/transcript";
import { fetchBlocks } from "./fetch-blocks";
import { readerTimings } from "./timings";

const maxSteps = 20_000;

/**
 * Scrolls through the conversation until the transcript holds all of it, then puts the scroll position back. With
 * `contents`, it also fetches each turn's artifacts and images while the turn is mounted. Returns whether it is whole.
 */
export async function readWholeThread(page: LivePage, signal: AbortSignal, contents = false): Promise<boolean> {
  await page.refresh(signal);
  await threadLoaded(page, signal, true);
  const { transcript } = page;
  const visited = new Set<unknown>();
  const look = async () => {
    await page.refresh(signal);
    for (const turn of contents ? transcript.turns : []) {
      if (!turn.mounted || turn.open || visited.has(turn)) continue;
      visited.add(turn);
      await fetchBlocks(page, transcript, turn, true, signal);
    }
  };
  const scroll = (where: "down" | "stay") => page.pane.call("scrollThread", where, signal);
  await look();
  const allFetched = () =>
    !contents ||
    transcript.turns.every((turn) => visited.has(turn) || !turn.content.blocks.some(({ partial }) => partial));
  if (transcript.turns.length === 0 || (transcript.whole && transcript.turns.at(-1)?.mounted && allFetched()))
    return true;

  const start = await scroll("stay");
  const here = () => page.transcript === transcript;
  let whole = false;
  try {
    whole = !start.scrollable || (await scrollToStart(page, look, signal));
    if (whole && here()) transcript.setExtent({ fromStart: true, whole: true });
    // Scrolling up has read every turn above the starting position. Scrolling down reads those below it.
    for (let step = 0; start.scrollable && (start.fromEnd > 2 || !allFetched()) && here() && step < maxSteps; step++) {
      const { moved } = await scroll("down");
      await look();
      if (moved) continue;
      if (!page.tracker.awaitsReply) transcript.dropUnmountedTail();
      break;
    }
    if (!start.scrollable && !page.tracker.awaitsReply) transcript.dropUnmountedTail();
  } finally {
    if (start.scrollable && here()) await restoreScroll(page, start.fromEnd);
  }
  return whole && here() && transcript.whole;
}

/** Scrolls up until there is no more, and returns whether that is the conversation's start. */
async function scrollToStart(page: LivePage, look: () => Promise<void>, signal: AbortSignal): Promise<boolean> {
  const { transcript, pane } = page;
  const open = () => pane.requests.since(0).filter(({ endedAt }) => !endedAt).length;
  // Long polls are always open, and are not what brings older turns.
  const alwaysOpen = open();
  let movedAt = Date.now();
  for (let step = 0; step < maxSteps && page.transcript === transcript; step++) {
    const [first, stepAt] = [transcript.turns[0], Date.now()];
    const { moved, blankAbove } = await pane.call("scrollThread", "up", signal);
    await look();
    if (moved) movedAt = stepAt;
    const arrived = () => transcript.turns[0] !== first;
    if (moved || arrived()) continue;

    const topAt = Date.now();
    const sinceScroll = () =>
      pane.requests.since(movedAt).filter(({ startedAt }) => startedAt < topAt + readerTimings.quietAtTop);
    const fetching = () =>
      sinceScroll().some(({ endedAt }) =>
        endedAt ? Date.now() - endedAt < readerTimings.drawsResponse : open() > alwaysOpen,
      );
    const settled = await page.until(
      readerTimings.loadingAtTop,
      signal,
      () => arrived() || (Date.now() - topAt > readerTimings.quietAtTop && !fetching()),
    );
    if (arrived()) continue;
    return (
      settled && !blankAbove && !sinceScroll().some(({ failure, status = 0 }) => failure !== undefined || status >= 400)
    );
  }
  return false;
}

async function restoreScroll(page: LivePage, fromEnd: number): Promise<void> {
  const { pane } = page;
  await within(readerTimings.restoreScroll, cancelled, neverAborts, async (signal) => {
    // A list that estimates its rows' heights lands a little off each time.
    for (let tries = 0; tries < 10 && (await pane.call("scrollThread", fromEnd, signal)).moved; tries++)
      await page.refresh(signal);
  }).catch((error: unknown) => page.log.debug(`The scroll position was not put back: ${messageOf(error)}`));
}

/** Scrolls until a turn that the site has unmounted is in the page again. */
export async function scrollTo(page: LivePage, turn: Turn, signal: AbortSignal): Promise<void> {
  for (let step = 0; !turn.mounted && step < maxSteps; step++) {
    const { turns } = page.transcript;
    const above = turns.indexOf(turn) < turns.findIndex(({ mounted }) => mounted);
    if (!(await page.pane.call("scrollThread", above ? "up" : "down", signal)).moved) return;
    await page.refresh(signal);
  }
}
