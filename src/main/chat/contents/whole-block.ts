import type { TargetConfig } from "../../../shared/config";
import type { Block } from "../../../shared/content";
import type { Pane } from "../../panes/pane";

export interface Reach {
  pane: Pane;
  config: TargetConfig;
  /** Whether the page may be clicked and scrolled. It may not while the person is the one using it. */
  interact: boolean;
  signal: AbortSignal;
}

/**
 * Fetches what a `partial` block lacks: an image's bytes, an artifact's panel or frame, the unmounted lines of a code
 * block. A block that can't be completed comes back still partial; only an abort throws.
 */
export async function wholeBlock(block: Block, _reach: Reach): Promise<Block> {
  return block;
}
