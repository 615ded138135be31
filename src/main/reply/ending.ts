import type { Feed } from "./stream-witness";

/** What the page shows of one exchange at one moment. */
export interface Sight {
  /** Differs whenever the reply's content does. Absent until there is a new reply to this prompt. */
  reply?: string;
  /** The end of the reply is in the page, so its silence means something. */
  mounted: boolean;
  /** What shows may not be the answer at all. */
  tentative?: boolean;
  /** The text stops in mid-sentence, or in code. */
  unfinished?: boolean;
  spinner: boolean;
  /** This reply's done marker shows. */
  done: boolean;
  /** The words of an error banner or human check that came after Send. */
  refusal?: string;
  /** The words of a banner that was there before Send. */
  oldBanner?: string;
  /** The page was loaded anew in mid-reply, and the reply has not gone on. */
  reloaded?: boolean;
  stopped: boolean;
  left: boolean;
}

export type Ending = { kind: "complete" | "stopped" | "left" } | { kind: "refused" | "broken"; words: string };

/** `until` is when to ask again if nothing changes. */
export type Verdict = Ending | { kind: "wait"; until: number };

export interface Rules {
  completion: "signals" | "stability";
  stabilityMs: number;
  /** An earlier reply in this pane got a done marker, so the lack of one is a sign. */
  expectsMarker: boolean;
}

const sampleMs = 500;
const tentativeMs = 15_000;
const settleMs = { least: 70, most: 250, afterEarlyMarker: 600, afterBreak: 150 };

/** Decides when a reply has ended. It has no clock and no page of its own: it is told what was seen, and when. */
export class ReplyEnd {
  private sight: Sight = { mounted: true, spinner: false, done: false, stopped: false, left: false };
  private changedAt: number;
  private busyAt: number;
  private doneAt?: number;
  private breakAt?: number;
  private readonly gaps: number[] = [];
  private changesSinceMarker = 0;

  constructor(
    private readonly rules: Rules,
    private readonly startedAt: number,
  ) {
    this.changedAt = this.busyAt = startedAt;
  }

  observe(sight: Sight, now: number): void {
    const before = this.sight;
    if (sight.reply !== before.reply) {
      if (before.reply !== undefined) this.gaps.push(now - this.changedAt);
      if (this.gaps.length > 9) this.gaps.shift();
      if (before.done && sight.done && !before.spinner) this.changesSinceMarker++;
      this.changedAt = now;
    }
    if (sight.spinner || before.spinner || !sight.mounted || !before.mounted) this.busyAt = now;
    this.doneAt = sight.done ? (this.doneAt ?? now) : undefined;
    this.breakAt = sight.stopped || sight.refusal !== undefined ? (this.breakAt ?? now) : undefined;
    this.sight = sight;
  }

  /** `feed` is asked only when the page alone can't tell. */
  verdict(now: number, feed: () => Feed): Verdict {
    const { reply, mounted, spinner, done, refusal, oldBanner, left } = this.sight;
    const after = (time: number, ending: Ending): Verdict => (now >= time ? ending : { kind: "wait", until: time });
    const later: Verdict = { kind: "wait", until: now + sampleMs };
    if (left) return { kind: "left" };
    // What is still being painted belongs to the partial reply.
    if (this.breakAt !== undefined)
      return after(
        this.breakAt + settleMs.afterBreak,
        refusal === undefined ? { kind: "stopped" } : { kind: "refused", words: refusal },
      );

    const quietSince = Math.max(this.changedAt, this.busyAt);
    const { completion, stabilityMs, expectsMarker } = this.rules;
    const showing = reply !== undefined && mounted && !spinner;
    if (completion === "stability") {
      const firstSample = this.startedAt + Math.ceil((quietSince - this.startedAt) / sampleMs) * sampleMs;
      return showing ? after(firstSample + stabilityMs, { kind: "complete" }) : later;
    }
    if (showing && this.sight.reloaded)
      return after(quietSince + stabilityMs, { kind: "broken", words: "the page was reloaded" });
    if (showing && done) {
      const settledAt = Math.max(quietSince, this.doneAt ?? 0) + this.settleTime();
      if (now < settledAt) return { kind: "wait", until: settledAt };
      const { open, endedAt = Infinity, failure } = feed();
      // Some sites show their toolbar from the first word on, and many show it after a failure too.
      if (open && this.changesSinceMarker > 1) return later;
      return failure && endedAt <= (this.doneAt ?? 0) + 20 ? this.failed(failure) : { kind: "complete" };
    }
    if (spinner || !mounted) return later;
    if (now < quietSince + stabilityMs) return { kind: "wait", until: quietSince + stabilityMs };

    const { open, endedAt = 0, failure, endless } = feed();
    if (open) return later;
    const stableAt = Math.max(quietSince, endedAt) + stabilityMs;
    if (failure) return after(stableAt, this.failed(failure));
    // A site that refuses again may just leave its banner up.
    if (reply === undefined)
      return oldBanner
        ? after(stableAt + (endedAt ? sampleMs * 6 : tentativeMs), { kind: "refused", words: oldBanner })
        : later;
    // Nothing but silence says that this stream is over: no spinner lasted until its latest words.
    const paused = endless && this.sight.unfinished && this.gaps.length > 2 && this.busyAt < this.changedAt;
    const doubt = this.sight.tentative ? tentativeMs : paused ? stabilityMs * 4 : expectsMarker ? stabilityMs * 2 : 0;
    return after(stableAt + doubt, { kind: "complete" });
  }

  private failed({ status, words }: NonNullable<Feed["failure"]>): Ending {
    return status && status < 500
      ? { kind: "refused", words: this.sight.oldBanner ?? words }
      : { kind: "broken", words };
  }

  /** Long enough for one more update at the reply's own pace, and much longer once the marker has proved early. */
  private settleTime(): number {
    const typical = this.gaps.toSorted((a, b) => a - b)[this.gaps.length >> 1] ?? 0;
    if (this.changesSinceMarker > 1)
      return Math.max(settleMs.afterEarlyMarker, Math.min(typical * 4, this.rules.stabilityMs));
    return Math.min(Math.max(settleMs.least, this.gaps.length > 2 ? typical * 1.5 : 0), settleMs.most);
  }
}
