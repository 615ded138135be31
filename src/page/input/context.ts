import type { Detector } from "../detect";
import type { Parts } from "../dom/parts";
import type { PageSignals } from "../thread/signals";
import type { Thread } from "../thread/thread";
import type { Controls } from "./controls";

/** What the input code works on. */
export interface InputContext {
  readonly parts: Parts;
  readonly thread: Thread;
  readonly controls: Controls;
  readonly signals: PageSignals;
  readonly detector: Detector;
  /** Applies pending DOM changes, so that the matches and the turns are current. */
  refresh(): this;
}
