import { saysLimit } from "../../shared/site-wording";
import type { Alarm } from "./alarms";
import type { Ending, Verdict, Watch } from "./state";
import { timings } from "./timings";
import { isUnfinished, stopsMidSentence } from "./unfinished";

const textOf = ({ seen }: Watch) => seen.reply.at(-1)?.text ?? "";

/** Decides if the site has said, in or by the turn or over the page, that this reply failed. */
export function judgeNotices(watch: Watch, now: number): Verdict | undefined {
  const { seen, stream, rules } = watch;
  const found = failureInTurn(watch) ?? failureOnPage(watch);
  if (!found) return undefined;
  const { ending, since, patience } = found;
  const quiet = Math.max(since, seen.changedAt);
  if (seen.page.spinner || stream.open) {
    // Some sites leave their spinner up for good after an error.
    const stuck = found.grave && !stream.open && now >= Math.max(quiet, stream.lastTextAt ?? 0) + timings.stuckSpinner;
    if (stuck) return ending;
    return { kind: "wait", until: now + timings.sample };
  }
  const until =
    Math.max(quiet, seen.spinnerGoneAt ?? 0) +
    Math.min(patience, Math.max(rules.stabilityMs, timings.settleAfterBreak));
  return now >= until ? ending : { kind: "wait", until };
}

/** A site that turns a first prompt down may take its turn, and so the whole conversation, out of the page again. */
export function refusalOnLeaving(watch: Watch): Ending | undefined {
  const alarm = watch.seen.alarms.findLast(({ grave }) => grave);
  return alarm && watch.seen.firstTextAt === undefined ? endingOf(watch, alarm.words, false) : undefined;
}

/** The words of the banners and dialogs that came during a reply which was completed all the same. */
export function outlivedAlarms({ seen }: Watch): string[] {
  const last = seen.alarms.filter(({ grave, kind }) => grave || kind === "dialog").slice(-3);
  return last.map(({ words }) => words);
}

/** The questions that came outside the turns during a reply, and are still waiting for an answer. */
export function openQuestions({ seen }: Watch): string[] {
  return seen.alarms.filter(({ kind, shows }) => kind === "question" && shows).map(({ words }) => words);
}

interface Failure {
  ending: Ending;
  since: number;
  /** How long the reply may yet go on. */
  patience: number;
  grave: boolean;
}

function failureInTurn(watch: Watch): Failure | undefined {
  const { seen, stream } = watch;
  const offered = seen.alarms.filter(({ kind, shows }) => kind === "continue" && shows && seen.reply.length > 0);
  // Some sites put a lone Retry under every reply.
  const whole = !isUnfinished(textOf(watch)) && seen.doneAt !== undefined;
  const vouched = whole || stream.finishedAt !== undefined || (stream.vouches && !stopsMidSentence(textOf(watch)));
  const notice = [...(seen.page.turnNotices ?? []), ...offered].find(({ kind }) => kind !== "retry" || !vouched);
  if (!notice) return undefined;
  const { kind, words } = notice;
  const sign = kind === "continue" || kind === "stopped" || kind === "retry" ? kind : "error";
  const ending = sign === "error" ? endingOf(watch, words, true) : ({ kind: "cut_short", sign, words } as const);
  return { ending, since: seen.turnNoticeAt ?? 0, patience: timings.settleAfterNotice, grave: sign === "error" };
}

function failureOnPage(watch: Watch): Failure | undefined {
  const { seen } = watch;
  const fatal = seen.alarms.filter((alarm) => alarm.kind !== "continue" && endsReply(alarm, watch));
  const alarm = fatal.findLast(({ grave }) => grave) ?? fatal.at(-1);
  if (!alarm) return undefined;
  const { grave, shows, words, at } = alarm;
  // Without a spinner to go by, a reply that is only pausing looks like one that has stopped.
  const sure = grave && shows && (seen.sawSpinner || seen.reply.length === 0 || watch.stream.endedAt !== undefined);
  const patience = sure ? timings.settleAfterBreak : Infinity;
  return { ending: endingOf(watch, words, seen.reply.length > 0), since: at, patience, grave };
}

/** Whether an alarm explains the reply's end, if nothing more comes. */
function endsReply({ at, grave, kind, shows }: Alarm, watch: Watch): boolean {
  const { seen, stream, rules } = watch;
  if (seen.reply.length === 0) {
    const gaveUp = seen.spinnerGoneAt !== undefined && Math.abs(seen.spinnerGoneAt - at) < timings.noticeWithEnd;
    return grave || (rules.origin === "ours" && (gaveUp || (kind === "dialog" && shows)));
  }
  const text = textOf(watch);
  if (kind === "question" || seen.changedAt > at + timings.noticeWithEnd) return false;
  const wentOn = seen.changedAt > at + timings.settleAfterBreak || seen.busyAt > at + timings.noticeWithEnd;
  if (wentOn && !isUnfinished(text) && !stream.failure) return false;
  // A stream that a limit cuts off may still close in good order, so it doesn't outweigh a grave alarm.
  if (grave) return true;
  const withEnd = Math.abs(Math.max(seen.changedAt, seen.busyAt) - at) < timings.noticeWithEnd;
  return withEnd && stream.finishedAt === undefined && stopsMidSentence(text);
}

/** A limit, or a prompt that the site turned down, is a refusal. An error in a reply that had begun is not. */
function endingOf({ stream }: Watch, words: string, begun: boolean): Ending {
  const { status } = stream.failure ?? {};
  const turnedDown = status !== undefined && status >= 400 && status < 500;
  const died = stream.failure !== undefined && stream.lastTextAt !== undefined;
  const refused = saysLimit(words) || turnedDown || !(begun || died);
  return refused ? { kind: "refused", words } : { kind: "cut_short", sign: "error", words };
}
