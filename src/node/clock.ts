/** Time as the exchange driver sees it, so that a test can supply its own. */
export interface Clock {
  now(): number;
  /** Calls `work` once, and returns the function that cancels it. */
  after(ms: number, work: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, work) {
    const timer = setTimeout(work, ms);
    return () => clearTimeout(timer);
  },
};
