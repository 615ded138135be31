import { hasReason } from "../../shared/errors";
import type { ExchangeState } from "./state";
import { timings } from "./timings";

/** Whether the site is visibly at work on the reply, so that a caller who set no time-out goes on waiting. */
export function isWorking({ watch }: ExchangeState, now: number): boolean {
  if (!watch) return false;
  const { seen, stream } = watch;
  const lastSign = Math.max(seen.changedAt, seen.busyAt);
  return seen.page.spinner || (stream.open && seen.reply.length > 0) || now - lastSign < timings.workingPause;
}

/** Whether the prompt may have gone and we stopped seeing its reply, as opposed to seeing how that reply ended. */
export function wasLostSightOf({ delivery, ending }: ExchangeState): boolean {
  if (delivery === "no") return false;
  if (ending?.kind === "error") return hasReason(ending.error, "pane_closed", "pane_crashed");
  return !ending || ending.kind === "left" || ending.kind === "unconfirmed";
}
