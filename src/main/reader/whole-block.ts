import type { Block } from "../../shared/content";
import type { Pane } from "../panes/pane";
import { wholeCanvas } from "./whole-canvas";
import { wholeImage } from "./whole-image";
import { readerTimings } from "./timings";

interface FetchOptions {
  pane: Pane;
  /** Whether the page may be clicked and scrolled. It may not while the person is the one using it. */
  interact: boolean;
  signal: AbortSignal;
}

/**
 * Fetches what a `partial` block lacks: an image's bytes, an artifact's panel or frame, the unmounted lines of a code
 * block. A block that can't be completed comes back still partial; only an abort throws.
 */
export async function wholeBlock(block: Block, { pane, interact, signal }: FetchOptions): Promise<Block> {
  const { ref } = block;
  if (!block.partial || ref === undefined) return block;
  const bounded = AbortSignal.any([signal, AbortSignal.timeout(readerTimings.block)]);
  try {
    if (block.type === "image") return await wholeImage(block, ref, pane, bounded);
    if (block.type === "canvas") return await wholeCanvas(block, ref, pane, interact, bounded);
    const whole = interact ? await pane.call("wholeText", ref, bounded) : null;
    return whole?.type === "text" ? whole : block;
  } catch {
    signal.throwIfAborted();
    return block;
  }
}
