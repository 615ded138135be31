import type { StreamFacts } from "../facts";
import type { Ids } from "./fields";
import type { Run } from "./run";
import { stopReason, type Sign } from "./signs";
import { plainText, type Source } from "./source";

/** The stream that brought the last of the reply's text. */
export interface Feed {
  source: Source;
  run: Run;
  /** It is the response to the request that carried the prompt. */
  answersPrompt: boolean;
  /** It outlives one reply: a socket, a long poll, or a stream that was open before Send. */
  shared: boolean;
  /** The finish signs that all of this site's earlier streams of this shape gave. */
  usualSigns: readonly string[];
}

export type Outcome = Pick<StreamFacts, "open" | "endedAt" | "failure" | "vouches" | "finishedAt" | "owesFinish"> & {
  /** The names of the finish signs that it gave. */
  signs: string[];
};

/** Whether a sign in a stream that others share is about another conversation or message than this run. */
function isForeign(sign: Ids, { ids }: Run): boolean {
  const differs = (kind: keyof Ids) => sign[kind] !== undefined && ids[kind] !== undefined && sign[kind] !== ids[kind];
  if (sign.conversation !== undefined && sign.conversation === ids.conversation) return differs("message");
  return differs("conversation") || differs("message") || differs("id");
}

export function relayed(sign: Sign): StreamFacts["failure"] {
  if (sign.kind === "limit") return { words: "it reached the model's length limit", relayed: true };
  return sign.kind === "error" ? { words: sign.words, status: sign.status, relayed: true } : undefined;
}

/** How the reply's own stream stands: open, finished, broken, or closed without saying. */
export function outcomeOf({ source, run, answersPrompt, shared, usualSigns }: Feed): Outcome {
  const { request } = run.last;
  const framed = run.shape !== plainText;
  const after = source.signs.filter(
    ({ order, ids }) => framed && order >= run.last.order && (answersPrompt || !isForeign(ids, run)),
  );
  const sinceToolCall = after.slice(after.findLastIndex(({ kind }) => kind === "continues") + 1);
  const callsTool = sinceToolCall.length < after.length && !sinceToolCall.some(isStopReason);
  const finishes = callsTool ? [] : sinceToolCall.filter((sign) => sign.kind === "finish");
  const signs = [...new Set(finishes.map(({ name }) => name))];

  // An error that comes after the model has given its reason for stopping is about later work, such as a title.
  const stoppedAt = finishes.find((sign) => isStopReason(sign) || (shared && sign.final))?.order ?? Infinity;
  const fault = after.find(({ kind, order }) => kind === "limit" || (kind === "error" && order <= stoppedAt));
  if (fault) return { open: false, endedAt: fault.at, failure: relayed(fault), signs };

  // A relay may add its own last event after the model's stream has died, so the model's own sign is the one to expect.
  const saidSo = usualSigns.includes(stopReason) ? signs.includes(stopReason) : signs.length > 0;
  const promised = framed && source.hints.has("promise");
  const expected = usualSigns.length > 0 || promised;
  const polled = shared && request.kind === "http" && source.requests.size > 1;
  const closedAt = polled || request.unread ? undefined : request.endedAt;
  const final = finishes.find((sign) => sign.final || shared) ?? (closedAt === undefined ? undefined : finishes[0]);
  if (saidSo && final) return { open: false, endedAt: final.at, finishedAt: final.at, vouches: !shared, signs };
  if (closedAt === undefined)
    return { open: !shared, owesFinish: !saidSo && (shared ? usualSigns.length > 0 : expected), signs };

  const closed = { open: false, endedAt: closedAt, signs };
  const broken = (words: string) => ({ ...closed, failure: { words } });
  if (request.failure) return broken(request.failure);
  if (callsTool) return closed;
  if (shared && (request.standing || request.kind === "http")) return broken("its connection closed");
  const cutInText = framed && source.hints.has("start") && source.lastOrder === run.last.order && run.pieces > 1;
  if (expected || cutInText) return broken("its stream closed without saying that it had finished");
  // A response that came in one piece may be only an acknowledgement, such as "Working on it".
  return { ...closed, vouches: !shared, finishedAt: answersPrompt && run.pieces > 1 ? closedAt : undefined };
}

function isStopReason(sign: Sign): boolean {
  return sign.kind === "finish" && sign.name === stopReason;
}
