import type { Capture } from "../../../shared/capture";
import { wordingOf } from "../../../shared/markdown/wording";
import { bestMatch } from "../merge/likeness";
import type { RunTurn } from "../merge/merge-run";
import { sentPromptOf, type IncomingTurn, type Turn } from "../merge/turn";
import { messageText } from "./blocks";
import type { Database } from "./database";
import { exclude, exclusionsOf, type Identity } from "./exclusions";

export interface CapturedRunTurn extends RunTurn {
  key: string;
  madeAt?: number;
}

/** Only a reply's start identifies it, since it may have been deleted while it was still being written. */
const tellingLetters = 40;

/** On a site whose address never names a conversation, only its words tell it apart after a restart. */
export function exchangesOf(
  turns: readonly [prompt: IncomingTurn | null | undefined, reply: IncomingTurn][],
): Identity[] {
  return turns.flatMap(([prompt, reply]) => {
    if (reply.role !== "assistant") return [];
    const asked = prompt?.role === "user" ? (sentPromptOf(prompt)?.shown ?? messageText(prompt.blocks)) : "";
    return [{ exchange: `${wordingOf(asked)} ${wordingOf(messageText(reply.blocks)).slice(0, tellingLetters)}` }];
  });
}

/**
 * The time up to which this conversation's turns are excluded, if they are. An exclusion also takes on whatever the
 * capture newly knows the conversation by, such as an address that came after it was deleted.
 */
export function excludedUntil(db: Database, capture: Capture, run: readonly CapturedRunTurn[]): number | undefined {
  const { target, visit, site_id: siteId, url, history_off_until: until } = capture;
  const names = [{ visit, siteId, url }];
  const wordingIn = (turns: readonly CapturedRunTurn[]) =>
    siteId ? [] : exchangesOf(turns.map((turn, index) => [turns[index - 1], turn]));
  if (until !== undefined) {
    exclude(db, [...names, ...wordingIn(run)], { target, reason: "history_off", conversation: "", until });
    return until;
  }
  // A new chat may repeat the words of a deleted one, so turns that the pane saw being made identify nothing.
  const firstMade = run.findIndex(({ madeAt }) => madeAt !== undefined);
  const found = exclusionsOf(db, [...names, ...wordingIn(firstMade === -1 ? run : run.slice(0, firstMade))], target);
  for (const exclusion of found) exclude(db, names, exclusion);
  return found[0]?.until;
}

/**
 * The end of a run that is known to be later than an exclusion. It begins at a turn that the pane saw being made
 * since then, or at a reply that was stored since then, by which the rest is placed.
 */
export function turnsAfter(until: number, run: readonly CapturedRunTurn[], stored: Iterable<Turn>): CapturedRunTurn[] {
  const later = [...stored].filter(({ createdAt, visit }) => visit !== null && (createdAt ?? 0) > until);
  const showsPrompts = run.some(({ role }) => role === "user");
  // A reply that appears after the exclusion is still excluded with its prompt, unless the site shows no prompts.
  const certain = run.findIndex(({ madeAt = 0, role }) => madeAt > until && (role === "user" || !showsPrompts));
  // Only a reply is recognised by its words, since an excluded prompt may be the same "continue" as a later one.
  const twinOf = (seen: CapturedRunTurn | undefined) =>
    seen?.role === "assistant" && seen.complete ? bestMatch(later, seen)?.turn : undefined;
  const anchor = certain === -1 ? run.findLast(twinOf) : run[certain - 1];
  const keyed = twinOf(anchor);
  if (anchor && keyed) return [{ ...anchor, keyed }, ...run.slice(run.indexOf(anchor) + 1)];
  return certain === -1 ? [] : run.slice(certain);
}
