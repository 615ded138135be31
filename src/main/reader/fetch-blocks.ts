import type { LivePage } from "../conversation/live-page";
import { withoutRefs, type Transcript, type Turn } from "../conversation/transcript";
import { wholeBlock } from "./whole-block";

/** Fetches what a turn's partial blocks lack, and gives it to the transcript. With `interact` it may click and scroll. */
export async function fetchBlocks(
  page: LivePage,
  transcript: Transcript,
  turn: Turn,
  interact: boolean,
  signal: AbortSignal,
): Promise<void> {
  for (const [index, block] of (turn.mounted ? turn.content.blocks : []).entries()) {
    const key = block.partial && withoutRefs(block);
    if (!key || (turn.fetched.has(key) && !turn.fetched.get(key)?.partial)) continue;
    const fetched = await wholeBlock(block, { pane: page.pane, interact, signal });
    if (withoutRefs(fetched) === key) continue;
    transcript.completeBlock(turn, block, fetched);
    if (!interact) continue;
    // Opening a card or scrolling its code changes how the page shows the same block.
    await page.refresh(signal);
    const after = turn.content.blocks[index];
    if (after?.partial && after.type === block.type) transcript.completeBlock(turn, after, fetched);
  }
}
