import type { StreamFacts } from "../facts";
import { isUnfinished } from "../unfinished";
import type { Ids } from "./fields";
import type { Run } from "./run";
import { stopReason, type Sign } from "./signs";
import { plainText, type Source } from "./source";

/** The stream that brought the last of the reply's text. */
export interface Feed {
  source: Source;
  run: Run;
  text: string;
  /** It is the response to the request that carried the prompt. */
  answersPrompt: boolean;
  /** It outlives one reply: a socket, a long poll, or a stream that was open before Send. */
  shared: boolean;
  /** The finish signs that all of this site's earlier streams of this shape gave. */
  usualSigns: readonly string[];
}

export type Outcome = Pick<
  StreamFacts,
  "open" | "endedAt" | "failure" | "vouches" | "finishedAt" | "owesFinish" | "pausedInText"
> & {
  /** The names of the finish signs that it gave. */
  signs: string[];
};

export function relayed(sign: Sign): StreamFacts["failure"] {
  if (sign.kind === "limit") return { words: "it reached the model's length limit", relayed: true };
  return sign.kind === "error" ? { words: sign.words, status: sign.status, relayed: true } : undefined;
}

/** How the reply's own stream stands: open, finished, broken, or closed without saying. */
export function outcomeOf(feed: Feed): Outcome {
  const { source, run, text, answersPrompt, shared, usualSigns } = feed;
  const { request } = run.last;
  const after = signsAfterText(feed);
  const lastReason = after.findLast(
    (sign) => isStopReason(sign) || sign.kind === "continues" || sign.kind === "unexplained",
  );
  const callsTool = lastReason?.kind === "continues";
  const finishes = callsTool ? [] : after.filter((sign) => sign.kind === "finish");
  const signs = [...new Set(finishes.map(({ name }) => name))];
  const broken = (endedAt: number, words: string) => ({ open: false, endedAt, failure: { words }, signs });

  // An error that comes after the model has given its reason for stopping is about later work, such as a title.
  const stoppedAt = finishes.find(isStopReason)?.order ?? Infinity;
  const fault = after.find(({ kind, order }) => kind === "limit" || (kind === "error" && order <= stoppedAt));
  if (fault) return { open: false, endedAt: fault.at, failure: relayed(fault), signs };

  const polled = shared && request.kind === "http" && source.requests.size > 1;
  const closedAt = polled || request.unread ? undefined : request.endedAt;
  // A response may hold several messages, so the end of one counts only once the response has closed.
  const last = finishes.find((sign) => sign.final || shared || closedAt !== undefined);
  // A relay adds its own last event even when the model's stream has died, so the model's own sign is the one to expect.
  const lacksReason = usualSigns.includes(stopReason)
    ? !signs.includes(stopReason)
    : usualSigns.length === 0 && lastReason?.kind === "unexplained" && isUnfinished(text);
  if (last && lacksReason) return broken(last.at, "the model never said that it had finished");
  if (last) return { open: false, endedAt: last.at, finishedAt: last.at, vouches: !shared, signs };

  const expected = usualSigns.length > 0 || promisesFinish(feed);
  if (closedAt === undefined) {
    const pausedInText = !shared && signs.length === 0 && source.lastOrder <= run.last.order;
    return { open: !shared, owesFinish: expected && signs.length === 0, pausedInText, signs };
  }
  if (request.failure) return broken(closedAt, request.failure);
  if (callsTool) return { open: false, endedAt: closedAt, signs };
  if (shared && (request.standing || request.kind === "http")) return broken(closedAt, "its connection closed");
  if (expected || stopsInText(feed)) return broken(closedAt, "its stream closed without saying that it had finished");
  // A response that came in one piece may be only an acknowledgement, such as "Working on it".
  const finishedAt = answersPrompt && run.pieces > 1 ? closedAt : undefined;
  return { open: false, endedAt: closedAt, vouches: !shared, finishedAt, signs };
}

/** In a reply that is plain text, whatever looks like a sign is the model's own words. */
function signsAfterText({ source, run, answersPrompt }: Feed): Sign[] {
  if (run.shape === plainText) return [];
  return source.signs.filter(
    ({ order, ids }) => order >= run.last.order && (answersPrompt || !isForeign(ids, run.ids)),
  );
}

/** Whether a sign in a stream that others share is about another conversation, message or request. */
function isForeign(sign: Ids, ours: Ids): boolean {
  const differs = (kind: string) => sign[kind] !== undefined && ours[kind] !== undefined && sign[kind] !== ours[kind];
  if (sign.conversation !== undefined && sign.conversation === ours.conversation) return differs("message");
  return Object.keys(sign).some(differs);
}

/** In a stream that other replies share, a sign that more will come counts only if it came with our reply's text. */
function promisesFinish({ source: { hints }, run, shared }: Feed): boolean {
  const withText = [hints.get("promise"), hints.get("unfinished")].includes(run.last.order);
  return run.shape !== plainText && (withText || (!shared && hints.has("promise")));
}

/** A stream that announces its start would have some last event after its text, even if we don't know the word for it. */
function stopsInText({ source, run }: Feed): boolean {
  return run.shape !== plainText && source.hints.has("start") && source.lastOrder === run.last.order && run.pieces > 1;
}

function isStopReason(sign: Sign): boolean {
  return sign.kind === "finish" && sign.name === stopReason;
}
