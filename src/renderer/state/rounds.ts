import type { ExchangeView, RoundView } from "../../shared/window-chat";
import { text } from "./chat-text";
import { labelOf } from "./pane-store";
import { describeStoredProblem, type Problem } from "./problems";

export const isRunning = ({ status }: ExchangeView) => status === "sending" || status === "replying";

/** Puts each retry in the place of the exchange that it repeats. One whose round is not among these stands alone. */
export function withRetriesInPlace(rounds: RoundView[]): RoundView[] {
  const byId = new Map<string, RoundView>();
  for (const round of rounds) {
    const id = round.retryOf ?? round.id;
    const first = byId.get(id);
    const latest = (exchange: ExchangeView) => round.exchanges.find(({ target }) => target === exchange.target);
    const isRepeated = first?.exchanges.some(latest);
    if (first && isRepeated) byId.set(id, { ...first, exchanges: first.exchanges.map((one) => latest(one) ?? one) });
    else byId.set(id, first ? { ...first, exchanges: [...first.exchanges, ...round.exchanges] } : round);
  }
  return [...byId.values()];
}

export function headingOf({ origin, about = [], exchanges }: RoundView): string {
  if (origin === "composer") return text.you;
  if (origin === "pane") return text.typedIn(labelOf(exchanges[0]?.target ?? ""));
  if (origin === "second_opinion") return text.secondOpinionOn(about.map(labelOf));
  return origin === "merge" ? text.mergeOf(about.map(labelOf)) : text.fromCommand;
}

/** What went wrong with an exchange, in the window's words. */
export function problemWith(exchange: ExchangeView): Problem | undefined {
  const { target, status, stopped, sent, error, startedAt, elapsedMs = 0 } = exchange;
  if (stopped) return { text: sent ? text.stopped : text.stoppedUnsent };
  if (status === "interrupted") return { text: sent ? text.interrupted : text.interruptedUnsent };
  if (!error || status === "not_kept") return undefined;
  return describeStoredProblem(error, target, Date.parse(startedAt) + elapsedMs);
}
