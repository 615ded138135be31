import type { TargetConfig } from "../../../shared/config";
import { textOf } from "../../../shared/content";
import { BridgeError } from "../../../shared/errors";
import { gist } from "../../../shared/gist";
import type { Reply } from "../../../shared/methods/chat";
import { digestOf } from "../../exchange/record";
import { unsent } from "../../exchange/result";
import { stopsMidSentence } from "../../reply/unfinished";
import type { Chat } from "../../sessions/chat";
import { lookUp } from "../../sessions/look-up";
import type { Share } from "./round";

/** Finds the reply to a round's prompt that we lost sight of, and notes it in the record. It sends nothing. */
export async function lookUpShare(chat: Chat, share: Share, config: TargetConfig, before?: Reply): Promise<void> {
  const { jobId, record } = share;
  // After a retry, the prompt to look for is no longer the round's own.
  const prompt = record.prompt && digestOf(record.prompt) === record.digest ? record.prompt : undefined;
  const found = await lookUp(chat, { ...record, prompt, jobId, others: [] }, share);
  chat.exchanges.inProgress?.tell({ type: "abandoned" });
  if (found) {
    const { error, blocks } = found;
    const { closed, crashed, signedOut } = chat.page;
    if (error && (closed || crashed || signedOut)) return failLookUp(share, BridgeError.from(error), before ?? found);
    // A site that stops writing when its page is left may draw the fragment as a finished reply afterwards.
    if (
      !error &&
      before &&
      blocks.every(({ type }) => type === "text") &&
      gist(textOf(before.blocks)).startsWith(gist(textOf(blocks)))
    ) {
      const message = `${config.name}'s reply may be incomplete: its end was not seen, and the site has no more of it. Look at ${found.conversation_url}.`;
      return failLookUp(share, new BridgeError("E012", message, { unconfirmed: true }), before);
    }
    // Whole replies end that way too at times, and the site calls this one finished, so it is no failure.
    if (!error && stopsMidSentence(found.text)) {
      const message = `${config.name}'s reply stops in mid-sentence, and was written while the app was not watching. See that it is whole at ${found.conversation_url}.`;
      share.progress({ type: "warning", target: record.target, message });
    }
    const lost = Boolean(error?.details?.timeout ?? error?.details?.unconfirmed);
    const keepsText = record.keepsText && config.history;
    const answer = record.schema && new (await import("../prompts/json-answer")).JsonAnswer(record.schema);
    const reply = { ...(answer?.check(found) ?? found), role: record.role };
    return share.note({ reply, lost, keepsText, url: found.conversation_url ?? record.url });
  }
  const missing = new BridgeError(
    "maybe_sent",
    `${config.name} may have got this prompt, but shows no reply to it. It was not sent again. Look at ${record.url ?? "the site"}.`,
  );
  failLookUp(share, missing, before);
}

/** Text that had arrived before we lost sight of the reply is kept. */
export function failLookUp(share: Share, error: BridgeError, before?: Reply): void {
  const { jobId, record } = share;
  const nothing = { ...unsent(record.target, error, Date.now()), conversation_url: record.url ?? null };
  share.note({
    reply: { ...(before ?? nothing), sent: true, job_id: jobId, role: record.role, error: error.toJSON() },
    lost: true,
  });
}
