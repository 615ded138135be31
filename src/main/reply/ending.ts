import { mentions } from "../../shared/echo";
import { isPlaceholder } from "../../shared/placeholder";
import type { PressFacts, StreamFacts } from "./facts";
import { judgeFalseEnd } from "./false-ends";
import { isMounted, isPresent, wasStopped } from "./observation";
import { judgeNotices, refusalOnLeaving } from "./page-failure";
import type { Ending, Verdict, Watch } from "./state";
import { extraWindows, timings } from "./timings";
import { isUnfinished } from "./unfinished";

const later = (now: number): Verdict => ({ kind: "wait", until: now + timings.sample });
const at = (time: number, now: number, ending: Ending): Verdict =>
  now >= time ? ending : { kind: "wait", until: time };
const quietSince = ({ seen }: Watch) => Math.max(seen.changedAt, seen.busyAt);

/** Decides whether the reply has ended, and how. */
export function judgeReply(watch: Watch, now: number): Verdict {
  const { seen, rules, startedAt } = watch;
  if (hasLeft(watch, now)) return refusalOnLeaving(watch) ?? endingOnLeaving(watch);
  if (seen.breakAt !== undefined && (wasStopped(seen) || seen.page.humanCheck)) {
    const ending: Ending = seen.refusal === undefined ? { kind: "stopped" } : { kind: "refused", words: seen.refusal };
    return at(seen.breakAt + timings.settleAfterBreak, now, ending);
  }
  if (now - startedAt >= timings.longestExchange) return { kind: "endless" };
  const failure = judgeRetry(watch) ?? judgeNotices(watch, now);
  if (failure) return failure;
  if (seen.page.spinner || !isMounted(seen)) return later(now);
  if (seen.reply.length === 0) return judgeSilence(watch, now);
  const verdict = rules.completion === "stability" ? judgeByStability(watch, now) : judgeBySignals(watch, now);
  return verdict.kind === "complete" ? (judgeFalseEnd(watch, now) ?? doubtOf(watch) ?? verdict) : verdict;
}

/**
 * A site that asks the model again by itself keeps its spinner up, for minutes if need be. That is waited out, except at
 * a limit, and once a fragment shows, which the next attempt's text would be joined to.
 */
function judgeRetry({ stream: { retry }, seen, rules }: Watch): Ending | undefined {
  if (!retry || rules.origin !== "ours") return undefined;
  const [limit, { words }] = [retry.status === 429, retry];
  const retrying = seen.page.spinner;
  if (seen.reply.length === 0) return limit ? { kind: "refused", words, retrying } : undefined;
  return retry.afterText ? { kind: limit ? "refused" : "broken", words, retrying } : undefined;
}

export function hasLeft({ seen }: Watch, now: number): boolean {
  return seen.page.elsewhere || (!isPresent(seen) && now - seen.presentAt > timings.unmounted);
}

/** A late addition to a finished reply, such as its sources, doesn't make that reply a fragment if we leave. */
export function endingOnLeaving(watch: Watch): Ending {
  return earlierEnding(watch) === "whole" ? { kind: "complete", by: "quiet" } : { kind: "left" };
}

/** A Stop button that no selector names is known by its effect: the stream or the spinner ends as it is pressed. */
export function wasStoppedBy({ seen, stream }: Watch, press: PressFacts | undefined): boolean {
  if (wasStopped(seen)) return true;
  if (!press || press.at <= (seen.firstTextAt ?? Infinity)) return false;
  const endedAtPress = (time = 0) => time >= press.at && time - press.at < timings.stopEffect;
  return press.endedSpinner || endedAtPress(stream.endedAt) || endedAtPress(seen.spinnerGoneAt);
}

/** How this reply ended when it was last followed, unless the site has written it again since. */
function earlierEnding({ seen, rules }: Watch) {
  const rewritten = rules.origin === "ours" || rules.origin === "resumed" || seen.sawSpinner;
  return rewritten ? undefined : seen.reply.at(-1)?.ending;
}

/** The spec's rule: no spinner, and the same text in every sample of the stability window. */
function judgeByStability(watch: Watch, now: number): Verdict {
  const { startedAt, rules } = watch;
  const firstSample = startedAt + Math.ceil((quietSince(watch) - startedAt) / timings.sample) * timings.sample;
  return at(firstSample + rules.stabilityMs, now, { kind: "complete", by: "quiet" });
}

function judgeBySignals(watch: Watch, now: number): Verdict {
  const { seen, stream, rules } = watch;
  const quiet = quietSince(watch);
  if (seen.lengthAtReload !== undefined)
    return at(quiet + rules.stabilityMs, now, { kind: "broken", words: "the page was reloaded" });
  const byStream = judgeByStream(watch, now);
  if (byStream) return byStream;
  if (seen.doneAt !== undefined) return judgeByMarker(watch, seen.doneAt, now);
  const earlier = earlierEnding(watch);
  if (rules.origin === "found" && (earlier === "whole" || earlier === "cut")) return { kind: "complete", by: "quiet" };
  if (now < quiet + rules.stabilityMs) return { kind: "wait", until: quiet + rules.stabilityMs };
  if (stream.open) return later(now);
  const stableAt = Math.max(quiet, stream.endedAt ?? 0) + rules.stabilityMs;
  if (stream.failure) return at(stableAt, now, failureOf(watch, stream.failure));
  return at(stableAt + extraQuiet(watch), now, { kind: "complete", by: "quiet" });
}

/** Decides by the reply's own stream, where that is conclusive. It is called only while the page shows no progress. */
function judgeByStream(watch: Watch, now: number): Verdict | undefined {
  const { seen, stream, rules } = watch;
  if (!isLive(watch)) return undefined;
  const quiet = Math.max(quietSince(watch), stream.endedAt ?? stream.lastTextAt ?? 0);
  if (stream.failure?.relayed) return at(quiet + relayWait(watch), now, failureOf(watch, stream.failure));
  if (stream.owesFinish) {
    if (stream.open) return later(now);
    return at(quiet + timings.silentStream, now, {
      kind: "broken",
      words: "its stream never said that it had finished",
    });
  }
  // The late reply to an earlier prompt finishes too, so only the response to our own request will do.
  if (rules.afterUnanswered && !stream.vouches) return undefined;
  if (stream.drawn === "part") {
    const short: Ending = { kind: "broken", words: "the page stopped drawing it before its end" };
    return at(quiet + rules.stabilityMs, now, stream.text === undefined ? short : { kind: "complete", by: "stream" });
  }
  if (stream.finishedAt === undefined || !stream.drawn || isPlaceholder(seen.reply.at(-1)?.text ?? ""))
    return undefined;
  const settle = stream.drawn === "all" ? timings.settleAfterStream : Math.max(timings.maxSettle, settleTime(watch));
  return at(quiet + settle, now, { kind: "complete", by: "stream" });
}

/** A site may try again after an error, but not once it has marked the reply as done. */
function relayWait({ seen, rules }: Watch): number {
  return seen.doneAt === undefined ? Math.min(rules.stabilityMs, timings.retryAfterError) : timings.settleAfterBreak;
}

/** A response that only loaded the conversation holds its text too, so a stream counts only if we saw the reply being written. */
function isLive({ rules, seen }: Watch): boolean {
  return rules.origin === "ours" || seen.sawSpinner;
}

function judgeByMarker(watch: Watch, doneAt: number, now: number): Verdict {
  const { seen, stream } = watch;
  const settledAt = Math.max(quietSince(watch), doneAt) + settleTime(watch);
  if (now < settledAt) return { kind: "wait", until: settledAt };
  // Some sites show their toolbar from the first word on.
  if (stream.open && seen.changesUnderMarker > 1) return later(now);
  if (stream.pausedInText && now < (stream.lastTextAt ?? 0) + timings.silentStream) return later(now);
  // A marker that showed early says nothing about a later break in the reply's own stream.
  const failedFirst =
    stream.lastTextAt !== undefined || (stream.endedAt ?? Infinity) <= doneAt + timings.markerAfterFailure;
  return stream.failure && failedFirst ? failureOf(watch, stream.failure) : { kind: "complete", by: "marker" };
}

/** Decides how long to go on waiting when the page shows neither a reply nor a spinner. */
function judgeSilence(watch: Watch, now: number): Verdict {
  const { rules, stream, seen, overdue, yieldAt } = watch;
  if (overdue && yieldAt !== undefined && now >= yieldAt) return { kind: "no_reply" };
  if (stream.open) return later(now);
  const stableAt = Math.max(quietSince(watch), stream.endedAt ?? 0) + rules.stabilityMs;
  if (stream.failure && rules.completion === "signals") return at(stableAt, now, failureOf(watch, stream.failure));
  // A conversation that simply ends with the person's turn is not waiting for anything.
  if (rules.origin !== "ours") return at(watch.startedAt + rules.stabilityMs, now, { kind: "no_reply" });
  const words = seen.oldBanners.at(-1);
  if (words !== undefined && rules.completion === "signals")
    return at(stableAt + (stream.endedAt ? timings.repeatedRefusal : timings.placeholder), now, {
      kind: "refused",
      words,
    });
  return now >= stableAt + rules.patienceMs ? { kind: "no_reply" } : later(now);
}

/** Why a reply that has stopped changing can't be called whole, if it can't. */
function doubtOf(watch: Watch): Ending | undefined {
  const { rules, seen, stream } = watch;
  const earlier = earlierEnding(watch);
  if (earlier === "cut") return { kind: "cut_earlier" };
  if (rules.afterUnanswered && (seen.reply.length > 1 || (stream.earlierAnswered && !stream.vouches)))
    return { kind: "ambiguous" };
  if (earlier === "whole" || seen.doneAt !== undefined) return undefined;
  const live = isLive(watch);
  const finished = stream.finishedAt !== undefined && !rules.afterUnanswered;
  if (live && (stream.vouches || finished || rules.completion === "stability")) return undefined;
  const unwitnessed = !live && (rules.origin === "resumed" || earlier === "unconfirmed");
  return rules.hasMarker || unwitnessed ? { kind: "unconfirmed" } : undefined;
}

/** How much longer than the stability window the text has to be still. */
function extraQuiet(watch: Watch): number {
  const { rules, seen, stream } = watch;
  const last = seen.reply.at(-1);
  const text = last?.text ?? "";
  // A turn of unknown role that came in one piece may be our own prompt with a label on it.
  const maybeEcho = !seen.echo && last?.revision === 1 && rules.prompt !== undefined && mentions(text, rules.prompt);
  if (isPlaceholder(text) || maybeEcho) return timings.placeholder;
  const spinnerSawItThrough = seen.busyAt >= seen.changedAt;
  const windows = [
    stream.endless && isUnfinished(text) && seen.gaps.length > 2 && !spinnerSawItThrough && extraWindows.midSentence,
    rules.hasMarker && earlierEnding(watch) !== "whole" && extraWindows.missingMarker,
    rules.afterUnanswered && !stream.vouches && extraWindows.afterUnanswered,
  ];
  return rules.stabilityMs * Math.max(...windows.map((count) => count || 0));
}

/** Long enough for one more update at the reply's own pace, and much longer once the marker has proved early. */
function settleTime({ seen: { gaps, changesUnderMarker }, rules }: Watch): number {
  const typical = gaps.toSorted((a, b) => a - b)[gaps.length >> 1] ?? 0;
  if (changesUnderMarker > 1) return Math.max(timings.settleAfterEarlyMarker, Math.min(typical * 4, rules.stabilityMs));
  return Math.min(Math.max(timings.minSettle, gaps.length > 2 ? typical * 1.5 : 0), timings.maxSettle);
}

export function failureOf({ seen, rules }: Watch, { status, words }: NonNullable<StreamFacts["failure"]>): Ending {
  const banner = rules.origin === "ours" ? seen.page.banners.at(-1) : undefined;
  if (status && status < 500) return { kind: "refused", words: banner ?? words };
  return { kind: "broken", words };
}
