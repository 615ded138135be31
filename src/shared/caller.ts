import type { Progress } from "./events";

/** Whoever asked for a piece of work: they can cancel it, and they hear how it goes. */
export interface Caller {
  signal: AbortSignal;
  progress: (update: Progress) => void;
}
