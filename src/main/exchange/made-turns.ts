import type { ExchangeState } from "../reply/state";
import type { Witnesses } from "./witnesses";

/**
 * Marks the turns of an exchange that is seen happening, so that the archive can tell them from turns that were loaded.
 * It stores a turn that was surely made after a deletion, and never one that was probably made while history was off.
 */
export function markMadeTurns(witnesses: Witnesses, { watch }: ExchangeState): void {
  if (!watch) return;
  const { rules, seen } = watch;
  const { transcript } = witnesses;
  const turns = witnesses.turnsOf(seen.echo ? [seen.echo, ...seen.reply] : seen.reply);
  const [first] = turns;
  if (!first || turns.every(({ made }) => made === "surely")) return;
  const before = transcript.turns[transcript.turns.lastIndexOf(first) - 1];
  const cameAlone = before ? before.seenAt < first.seenAt : !transcript.siteId;
  const typed = first.role === "user" && cameAlone && seen.sawSpinner;
  if (rules.origin === "ours" || typed) transcript.setMade(turns, "surely");
  // A conversation that ends with a prompt is followed too when it loads, though nothing is being made.
  else if (cameAlone || seen.reply.length > 0) transcript.setMade(turns, "probably");
}
