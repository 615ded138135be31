import type { TargetConfig } from "../../../shared/config";
import { BridgeError, toBridgeError } from "../../../shared/errors";
import type { Reply } from "../../../shared/methods/chat";
import { ask, type AskRequest } from "../../exchange/ask";
import { collect } from "../../exchange/collect";
import { Exchange } from "../../exchange/exchange";
import { digestOf, type ExchangeRecord } from "../../exchange/record";
import { wasLostSightOf } from "../../reply/patience";
import { timings } from "../../reply/timings";
import type { Chat } from "../../sessions/chat";
import type { JsonAnswer } from "../prompts/json-answer";
import type { Share } from "./round";

export interface Sending extends Omit<AskRequest, "record" | "config"> {
  config: TargetConfig;
  /** Whether the job is in the archive already. A record there that says "not sent" must not outlive a send. */
  recorded: boolean;
  answer?: JsonAnswer;
  /** How often to ask again for JSON that doesn't fit. */
  retries?: number;
  /** Runs just before Send is pressed. */
  beforeSend?: () => Promise<void>;
  /** Runs when the caller's wait is over, whether or not the reply has ended. */
  afterAsk?: (reply: Reply) => unknown;
  /** The reply as the caller who asked gets it, which is partial if their time ran out. */
  onAnswer: (reply: Reply) => void;
}

/** Sends a round's prompt in one pane, and asks again in the same conversation while its JSON is wrong and it may. */
export async function sendShare(chat: Chat, share: Share, sending: Sending): Promise<Reply> {
  let exchange = new Exchange(chat.page, share.jobId);
  let reply = await sendOnce(chat, exchange, share, sending);
  for (let left = sending.retries ?? 0, prompt; left > 0 && (prompt = sending.answer?.correction(reply)); left--) {
    const { config, recorded, answer, timeout, heedsLimit, onAnswer, afterAsk, effort, temporary } = sending;
    share.progress({
      type: "warning",
      target: chat.name,
      message: `Asking again: ${String(reply.error?.details?.problems)}.`,
    });
    const [first, answered] = [share.record, exchange.reply.at(-1)];
    const beforeFill = () => {
      const { turns } = chat.page.transcript;
      if (turns.findLastIndex((turn) => turn === answered) > turns.findLastIndex(({ role }) => role === "user")) return;
      throw new BridgeError(
        "E007",
        `${chat.name}'s reply is not the JSON that was asked for, and another prompt came before it could be asked again. Retry with a --session of its own.`,
      );
    };
    share.note({ reply: undefined, digest: digestOf(prompt), hasFiles: false });
    const again = {
      config,
      recorded,
      answer,
      timeout,
      heedsLimit,
      onAnswer,
      afterAsk,
      effort,
      temporary,
      beforeFill,
      prompt,
      files: [],
      paced: false,
    };
    exchange = new Exchange(chat.page, share.jobId);
    const next = await sendOnce(chat, exchange, share, again);
    // If this prompt was not sent, the reply to the one before is still the latest.
    reply = next.sent ? next : { ...reply, error: next.error };
    share.note(next.sent ? { reply } : { ...first, reply });
  }
  return reply;
}

/** Sends one prompt, keeps its record, and follows the reply to its end even after a time-out. */
async function sendOnce(chat: Chat, exchange: Exchange, share: Share, sending: Sending): Promise<Reply> {
  const { page } = chat;
  const keepsText = () => page.config.history && !sending.temporary && !exchange.transcript.temporary;
  share.watch(exchange);

  const finished = (reply: Reply) => ({ ...(sending.answer?.check(reply) ?? reply), role: share.record.role });

  async function record({ phase, ...whereabouts }: ExchangeRecord): Promise<void> {
    const first = exchange.state.phase === "preparing";
    if (first) await sending.beforeSend?.();
    const { visit } = exchange.transcript;
    share.note({ earlier: undefined, ...whereabouts, visit, mayHaveGone: true, keepsText: keepsText() });
    // The last phase is written with the reply.
    if (phase === "complete" || phase === "partial" || phase === "failed") return;
    await share.save().catch((error: unknown) => {
      if (first && sending.recorded) throw error;
      page.log.warn(`The job could not be recorded: ${toBridgeError(error).message}`);
    });
  }

  let reply = await ask(chat, { ...sending, stream: true, record }, share, exchange);
  sending.afterAsk?.(reply);
  // The reply may have ended while the part that had come by the time-out was being archived.
  const goesOn = (!exchange.state.ending || reply.error?.details?.timeout) && !share.signal.aborted;
  if (goesOn) {
    sending.onAnswer(finished(reply));
    reply = await collect(chat, exchange, { ...sending, timeout: timings.unattended / 1000, stream: true }, share, {
      stopsOnCancel: true,
      unattended: true,
    });
  }
  reply = finished(reply);
  const { transcript, state } = exchange;
  share.note({
    reply,
    mayHaveGone: reply.sent,
    keepsText: keepsText(),
    lost: wasLostSightOf(state),
    ...(reply.sent && transcript.siteId && { url: transcript.url, earlier: undefined }),
  });
  return reply;
}
