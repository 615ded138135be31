import { endingOnLeaving, failureOf, hasLeft, judgeReply, wasStoppedBy } from "./ending";
import type { PageFacts } from "./facts";
import { firstObservation, observe } from "./observation";
import type { Delivery, Effect, Ending, ExchangeEvent, ExchangeState, Rules, Watch } from "./state";
import { timings } from "./timings";

export interface Step {
  state: ExchangeState;
  effect?: Effect;
}

/** An exchange of ours that is waiting for its pane. */
export const queued: ExchangeState = { phase: "queued", delivery: "no" };

/** An exchange whose prompt someone else has sent. */
export function alreadySent(rules: Rules, page: PageFacts, now: number): ExchangeState {
  return { phase: "sent", delivery: "yes", wakeAt: now, watch: startWatch(rules, page, now) };
}

/**
 * Every decision about an exchange: when Send is pressed, whether the site took the prompt, which turns are ours,
 * whether the reply has ended and whether it is whole. It is pure: it has no page and no clock of its own.
 *
 *     queued → preparing → sending → sent → replying → complete | partial | failed
 */
export function step(state: ExchangeState, event: ExchangeEvent, now: number): Step {
  if (state.ending) return { state };
  if (event.type === "error")
    return end(state, { kind: "error", error: event.error }, event.mayHaveGone ? "maybe" : state.delivery);
  if (!state.watch) return beforeSend(state, event, now);
  const watch = learn(state.watch, event, now);
  const next = { ...state, watch, delivery: isTaken(watch) ? "yes" : state.delivery } as const;
  const unanswered = watch.seen.reply.length === 0;
  if (event.type === "abandoned") return end(next, unanswered ? { kind: "no_reply" } : endingOnLeaving(watch));
  if (event.type === "stop" && unanswered && !watch.seen.page.spinner) return end(next, { kind: "stopped" });
  return next.phase === "sending" && next.delivery !== "yes"
    ? whileSending(next, watch, event, now)
    : afterSend(next, watch, event, now);
}

function beforeSend(state: ExchangeState, event: ExchangeEvent, now: number): Step {
  switch (event.type) {
    case "waiting":
      return { state: { ...state, deadline: event.until, wakeAt: event.until } };
    case "pane_free":
      return { state: { phase: "preparing", delivery: "no" } };
    case "prepared": {
      if (state.phase !== "preparing" || state.deadline !== undefined) return { state };
      const watch = startWatch(event.rules, event.page, now);
      return { state: { phase: "sending", delivery: "maybe", watch, wakeAt: now }, effect: "press_send" };
    }
    default:
      return now >= (state.deadline ?? Infinity) ? end(state, { kind: "busy" }) : { state };
  }
}

function startWatch(rules: Rules, page: PageFacts, now: number): Watch {
  const seen = firstObservation(page, rules.prompt, now);
  return { rules, startedAt: now, seen, stream: { open: false }, overdue: rules.origin !== "ours" };
}

/** Adds an event's facts to what is known, and decides nothing. */
function learn(watch: Watch, event: ExchangeEvent, now: number): Watch {
  const answered = (effect: Watch["awaiting"]) => (watch.awaiting === effect ? undefined : watch.awaiting);
  switch (event.type) {
    case "page":
      return { ...watch, seen: observe(watch.seen, event.page, watch.rules.prompt, now) };
    case "stream": {
      // Withdrawing reloads the page, which forgets its requests.
      const sending = event.stream.sending || (watch.awaiting === "withdraw" && watch.stream.sending);
      return { ...watch, stream: { ...event.stream, sending } };
    }
    case "pressed":
      return { ...watch, pressedAt: watch.pressedAt ?? now };
    case "composer":
      // Withdrawing reloads the page, which clears the composer without sending.
      return watch.awaiting === "withdraw" ? watch : { ...watch, composer: event.composer };
    case "confirmed":
      return { ...watch, awaiting: answered("confirm") };
    case "gave_up":
      return { ...watch, overdue: true };
    case "pane_wanted": {
      // The next prompt keeps at least half of its own time.
      const yieldAt = Math.min(watch.startedAt + timings.lateReply, (now + event.until) / 2);
      return { ...watch, yieldAt: Math.min(yieldAt, watch.yieldAt ?? Infinity) };
    }
    default:
      return watch;
  }
}

function isTaken({ seen, composer }: Watch): boolean {
  return seen.echo !== undefined || seen.reply.length > 0 || seen.sawSpinner || composer === "cleared";
}

/** Send has been pressed, and the page shows no sign of having taken the prompt. */
function whileSending(state: ExchangeState, watch: Watch, event: ExchangeEvent, now: number): Step {
  const { seen, stream, composer, pressedAt, awaiting } = watch;
  const wait = { state: { ...state, wakeAt: now + timings.sample } };
  const mayBeOnItsWay = Boolean(stream.sending) || composer === "locked";
  if (now - watch.startedAt >= timings.longestExchange) return end(state, { kind: "endless" });
  if (awaiting === "withdraw") {
    if (event.type !== "withdrawn") return wait;
    return end(state, { kind: "not_taken" }, mayBeOnItsWay || stream.failure ? "maybe" : "no");
  }
  if (hasLeft(watch, now)) return end(state, { kind: "left" });
  if (pressedAt === undefined || composer === undefined) return wait;

  const refused = seen.breakAt !== undefined && now >= seen.breakAt + timings.settleAfterBreak;
  if (refused && seen.refusal !== undefined && !stream.open && !stream.sending) {
    // A server that answers with an error of its own, or not at all, may still have acted on the prompt.
    const status = stream.failure ? (stream.failure.status ?? 500) : 400;
    return end(state, { kind: "refused", words: seen.refusal }, status < 500 ? "no" : "maybe");
  }
  if (stream.failure && now >= (stream.endedAt ?? 0) + watch.rules.stabilityMs) {
    const ending = failureOf(watch, stream.failure);
    return end(state, ending, ending.kind === "refused" && !stream.sending ? "no" : "maybe");
  }
  if (now < pressedAt + timings.sendTaken) return wait;
  if (mayBeOnItsWay) return afterSend(state, watch, event, now);
  return { state: { ...wait.state, watch: { ...watch, awaiting: "withdraw" } }, effect: "withdraw" };
}

function afterSend(before: ExchangeState, watch: Watch, event: ExchangeEvent, now: number): Step {
  const phase = watch.seen.reply.length > 0 || before.phase === "replying" ? "replying" : "sent";
  const state = { ...before, phase, wakeAt: now + timings.sample } as const;
  const verdict = judgeReply(watch, now);
  if (verdict.kind === "wait") return { state: { ...state, wakeAt: Math.min(verdict.until, state.wakeAt) } };
  // A page that has gone, or that never answers, can confirm nothing.
  if (hasLeft(watch, now) || now - watch.startedAt >= timings.longestExchange) return end(state, verdict);
  if (event.type === "confirmed") {
    const stopped = (verdict.kind === "complete" || verdict.kind === "broken") && wasStoppedBy(watch, event.press);
    return end(state, stopped ? { kind: "stopped" } : verdict);
  }
  if (watch.awaiting === "confirm") return { state };
  return { state: { ...state, watch: { ...watch, awaiting: "confirm" } }, effect: "confirm" };
}

function end({ watch, delivery: known }: ExchangeState, ending: Ending, delivery: Delivery = known): Step {
  const hasText = watch !== undefined && watch.seen.reply.length > 0;
  const phase = ending.kind === "complete" ? "complete" : hasText ? "partial" : "failed";
  return { state: { phase, delivery, ending, watch } };
}
