import { gist } from "../../shared/gist";
import { textOf, withoutRef } from "../../shared/content";
import { BridgeError, hasReason, type Reason } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import type { LivePage } from "../conversation/live-page";
import { quoted, refusal } from "../conversation/refusal";
import { blocksOf } from "../conversation/transcript";
import type { Ending } from "../reply/state";
import type { Exchange } from "./exchange";

/** An exchange as its caller gets it. `interruption` is why they stopped waiting, if it has not ended. */
export function replyOf(exchange: Exchange, interruption?: BridgeError): Reply {
  const { page, reply, state } = exchange;
  const { ending } = state;
  const all = reply.flatMap(blocksOf).map(withoutRef);
  // A banner that the site draws as a turn is no reply.
  const notice = ending?.kind === "refused" || ending?.kind === "cut_short" ? ending.words : undefined;
  const onlyBanner =
    notice !== undefined && all.every(({ type }) => type === "text") && gist(textOf(all)) === gist(notice);
  const answers = all.filter((block) => block.type === "text");
  const rivals = state.watch?.seen.page.asksPerson === "preference" && answers.length > 1 ? answers : undefined;
  const blocks = onlyBanner ? [] : all.filter((block) => !rivals?.slice(1).some((rival) => rival === block));
  const thinking = reply.flatMap(({ content }) => content.thinking ?? []).join("\n\n");
  const hidesText = blocks.some((block) => block.type === "text" && block.partial);
  const error = (ending ? errorOf(exchange, ending) : interruption) ?? (hidesText ? partlyShown(page) : undefined);
  return {
    target: page.config.name,
    status: error ? (blocks.length > 0 ? "partial" : "failed") : "complete",
    text: textOf(blocks),
    blocks,
    thinking: thinking || undefined,
    alternatives: rivals?.map(({ text }) => text),
    conversation_url: addressOf(exchange),
    sent: state.delivery !== "no",
    ...(state.delivery !== "no" && exchange.arrival?.fields),
    elapsed_ms: exchange.elapsedMs,
    ended_by: ending?.kind === "complete" && !error ? ending.by : undefined,
    job_id: exchange.jobId,
    error: error?.toJSON(),
  };
}

/** On a site with provisional addresses, a conversation has none until the real one has come. */
export function addressOf({ page, transcript }: Exchange): string | null {
  return page.config.provisional_url && !transcript.siteId ? null : transcript.url;
}

/** The result for a prompt that never reached a pane. */
export function unsent(target: string, error: BridgeError, since: number): Reply {
  return {
    target,
    status: "failed",
    text: "",
    blocks: [],
    conversation_url: null,
    sent: false,
    elapsed_ms: Date.now() - since,
    error: error.toJSON(),
  };
}

export function timedOut({ page, reply, jobId }: Exchange, seconds: number): BridgeError {
  const { name } = page.config;
  const state = reply.length > 0 ? "is incomplete: it had not ended" : "had not begun";
  return new BridgeError(
    "reply_timeout",
    `${name}'s reply ${state} when the wait timed out after ${seconds} s. Run \`ai-cli-bridge wait ${jobId ?? `-t ${name}`}\` for the rest, or raise --timeout.`,
    { timeout: true },
  );
}

function partlyShown({ config }: LivePage): BridgeError {
  return new BridgeError(
    "partly_shown",
    `${config.name} shows only part of a code block or a table in this reply. Scroll through the code in the pane, then run \`ai-cli-bridge extract\`, or ask for the table as CSV.`,
  );
}

const cutShort = {
  error: ["the site reports", "Look at its pane before asking again."],
  retry: ["it stopped, and the site offers", "Look at its pane before asking again."],
  continue: ["it stopped, and the site offers", "Press that in its pane"],
  stopped: ["the site says", "Ask again for a whole one."],
  retracted: ["the site took it back, and shows", "Look at its pane before asking again."],
  placeholder: ["the site shows only", "See in its pane whether it goes on"],
} as const;

function stillBusy({ page, waitingFor, elapsedMs }: Exchange): BridgeError {
  const { name } = page.config;
  const after = `after ${Math.round(elapsedMs / 1000)} s. Nothing was sent.`;
  if (waitingFor === "person")
    return new BridgeError(
      "site_busy",
      `The person was still typing in ${name}'s pane ${after} Use --session NAME, or retry.`,
    );
  if (waitingFor === undefined)
    return new BridgeError(
      "site_busy",
      `${name} is still busy with other work ${after} See \`ai-cli-bridge jobs\`, or use --session NAME.`,
    );
  const which = waitingFor === "reply" ? `-t ${name}` : waitingFor.jobId;
  return new BridgeError(
    "site_busy",
    `${name} is still busy with an earlier reply ${after} Run \`ai-cli-bridge wait ${which}\` or \`stop ${which}\`, then retry.`,
  );
}

function errorOf(exchange: Exchange, ending: Ending): BridgeError | undefined {
  const { page, state, jobId } = exchange;
  const { name } = page.config;
  const incomplete = (reason: Reason, cause: string, next: string) =>
    new BridgeError(reason, `${name}'s reply is incomplete: ${cause}. ${next}`);
  const lookUp = `\`ai-cli-bridge wait ${jobId}\` looks for the rest in its conversation.`;
  switch (ending.kind) {
    case "complete":
      return undefined;
    case "busy":
      return stillBusy(exchange);
    case "not_taken": {
      const banner =
        page.signals.errors.at(-1) ??
        state.watch?.seen.alarms.findLast(({ grave, kind }) => grave || kind === "dialog")?.words;
      if (banner) return refusal(name, banner);
      const outcome = state.delivery === "no" ? "Nothing was sent" : "It was not pressed again";
      return new BridgeError(
        "E004",
        `Pressing selectors.send_button had no effect in ${name}. ${outcome}. Run \`ai-cli-bridge doctor -t ${name}\`.`,
        { part: "send_button" },
      );
    }
    case "refused":
      return refusal(name, ending.words, state.watch?.stream.failure?.status === 429 || undefined);
    case "cut_short": {
      const { words, sign } = ending;
      const [cause, advice] = cutShort[sign];
      // `wait ID` would repeat this result, and the reply may be in a background pane, so the address is given.
      const { siteId, url } = exchange.transcript;
      const mayGoOn = sign === "continue" || sign === "placeholder";
      const next = mayGoOn
        ? `${advice}${siteId ? `, at ${url}` : ""}, then run \`ai-cli-bridge wait -t ${name}\`.`
        : advice;
      return new BridgeError("cut_short", `${name}'s reply is incomplete: ${cause} ${quoted(words)} ${next}`, {
        words,
        sign,
      });
    }
    case "stopped":
      return incomplete("reply_stopped", "it was stopped", "Ask again for a whole one.");
    case "cut_earlier":
      return new BridgeError("cut_short", `${name}'s latest reply was cut short. Ask again for a whole one.`);
    case "broken":
      return incomplete(
        "cut_short",
        `it broke off (${ending.words})`,
        "Look at its pane, and check the network, before asking again.",
      );
    case "left":
      return page.signedOut
        ? incomplete("reply_lost", "the site signed you out", "Sign in in its pane, then open the conversation again.")
        : incomplete(
            "reply_lost",
            "the pane left the conversation",
            jobId ? lookUp : `Go back to it and run \`ai-cli-bridge wait -t ${name}\`.`,
          );
    case "no_reply":
      return incomplete("no_reply", "none came", "Look at its pane.");
    case "unconfirmed":
      return new BridgeError(
        "end_unseen",
        state.watch?.rules.hasMarker
          ? `${name}'s reply may be incomplete: it stopped without the site's mark of a finished reply. Look at its pane. If it is whole there, update selectors.done_marker.`
          : `${name}'s reply may be incomplete: its end was not seen, and the site doesn't mark a finished reply. Look at its pane.`,
        { unconfirmed: true },
      );
    case "ambiguous":
      return new BridgeError(
        "mixed_replies",
        `${name} answered an earlier prompt late, and that reply can't be told from this one. Look at its pane.`,
      );
    case "endless":
      return incomplete("end_unseen", "it was still in progress after a day", "Look at its pane.");
    case "error":
      if (state.delivery === "no" || !hasReason(ending.error, "pane_closed", "pane_crashed")) return ending.error;
      return incomplete(
        "reply_lost",
        page.closed ? "the pane was closed" : "the pane crashed",
        `Nothing was sent again. ${jobId ? lookUp : "Look at the conversation once it is back."}`,
      );
  }
}
