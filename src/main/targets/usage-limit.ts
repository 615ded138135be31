/** A limit rarely says when it ends in a form that we can read, so the pause doubles each time that it is met again. */
const pauseMs = { first: 30_000, longest: 15 * 60_000 };

/** A usage limit that one of a target's panes has met. It pauses the target's sessions and background rounds. */
export class UsageLimit {
  private met?: { words: string; until: number; pause: number };

  /** The site's words and the end of the pause, while there is one. */
  pauseAt(now: number): { words: string; until: number } | undefined {
    return this.met && now < this.met.until ? this.met : undefined;
  }

  meet(words: string, now: number): void {
    // Prompts that were in flight together meet one limit.
    if (this.pauseAt(now)) return;
    const pause = this.met ? Math.min(this.met.pause * 2, pauseMs.longest) : pauseMs.first;
    this.met = { words, until: now + pause, pause };
  }

  /** A prompt that was sent at this time has been answered. One from before the limit proves nothing. */
  lift(sentAt: number): void {
    if (!this.met || sentAt < this.met.until - this.met.pause) return;
    this.met = undefined;
  }
}
