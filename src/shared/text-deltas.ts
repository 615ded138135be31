/** A text as a change to an earlier one: that one's first `keep` UTF-16 code units, followed by `text`. */
export interface TextDelta {
  keep: number;
  text: string;
}

/** Comparing slices is done by the engine, many times faster than a loop over characters. */
function sharedStart(a: string, b: string): number {
  let [low, high] = [0, Math.min(a.length, b.length)];
  // A reply mostly grows at its end, so all of it is tried first.
  for (let guess = high; low < high; guess = Math.ceil((low + high) / 2)) {
    if (a.slice(low, guess) === b.slice(low, guess)) low = guess;
    else high = guess - 1;
  }
  return low;
}

export function deltaOf(before: string, after: string): TextDelta {
  const shared = sharedStart(before, after);
  const splitsPair = /[\ud800-\udbff]/.test(after.charAt(shared - 1));
  const keep = splitsPair ? shared - 1 : shared;
  return { keep, text: after.slice(keep) };
}

export function applyDelta(before: string, { keep, text }: TextDelta): string {
  return before.slice(0, keep) + text;
}

interface TextUpdate {
  target: string;
  text: string;
}

/**
 * One end of a channel that carries each target's reply as deltas. The sender must pack an update only at the moment
 * that it is written, so that one which is dropped or replaced in a queue is never the base of a later one.
 */
export class TextDeltas {
  private readonly latest = new Map<string, string>();

  pack<Update extends TextUpdate>(update: Update): Update & TextDelta {
    const delta = deltaOf(this.latest.get(update.target) ?? "", update.text);
    this.latest.set(update.target, update.text);
    return { ...update, ...delta };
  }

  /** The update with its whole text, or nothing if this end began to listen after the text that it changes. */
  unpack<Update extends TextUpdate>(update: Update & { keep?: number }): Update | undefined {
    const { keep = 0, ...rest } = update;
    const before = this.latest.get(update.target) ?? "";
    if (keep > before.length) return undefined;
    const text = applyDelta(before, { keep, text: update.text });
    this.latest.set(update.target, text);
    return { ...(rest as Update), text };
  }
}
