import type { chatMethods } from "../../shared/methods/chat";
import { captureOf } from "../capture/capture-of";
import { stopExchange } from "../exchange/stop";
import { waitForReply } from "../exchange/wait";
import type { Call, Handlers } from "../rpc/handler";
import { extractBlock, listBlocks, readConversation, revealBlock } from "../sessions/blocks";
import type { Chat } from "../sessions/chat";
import { listOffers } from "../sessions/offers";
import { inSessionPane } from "../sessions/session-pane";
import { redact } from "../vault/redaction";
import { messageRequest, roundRequest } from "./round-request";
import type { Services } from "./services";

/** `send` types a prompt of up to this many characters at a person's pace. */
const pacedUpTo = 200;

export function chatHandlers(services: Services): Handlers<keyof typeof chatMethods> {
  const { targets, archive, rounds, sessions } = services;
  const chatOf = (target: string | undefined, call?: Call) => targets.require(target, call).chat;

  /** Runs work in the session's pane, or without a session in the person's. */
  async function inPane<Value>(
    { target, session }: { target?: string; session?: string },
    call: Call,
    work: (chat: Chat) => Promise<Value>,
  ): Promise<Value> {
    if (session === undefined) return work(chatOf(target, call));
    return inSessionPane(targets, await sessions.require(session), target, call, work);
  }

  return {
    ask: async (params, call) => {
      const { stream, background, outlive: outlivesCaller } = params;
      return rounds.ask({ ...(await roundRequest(services, params, call)), stream, background, outlivesCaller }, call);
    },
    "ask.detach": async (params, call) => ({
      job_id: await rounds.detach({ ...(await roundRequest(services, params, call)), background: true }, call),
    }),
    send: async (params, call) => {
      const { name } = chatOf(params.target);
      const paced = params.typing ? params.typing === "paced" : [...params.prompt].length <= pacedUpTo;
      const progress: Call["progress"] = (update) =>
        call.progress(update.type === "sent" ? { type: "step", message: "Message sent" } : update);
      // A config that can't be used fails the call, and not just the reply.
      targets.config(name, { ...call, progress: () => {} });
      const replies = await rounds.ask(
        { ...messageRequest(params, call), paced, targets: [name] },
        { ...call, progress },
      );
      return replies.reduce((only) => only);
    },
    wait: (params, call) =>
      waitForReply(chatOf(params.target, call), params, {
        ...call,
        progress: (update) => call.progress(redact(update)),
      }),
    stop: async ({ target }, { signal, panes }) => {
      const { page, exchanges, name } = panes?.get(targets.nameOf(target)) ?? chatOf(target);
      await page.refresh(signal);
      const { inProgress } = exchanges;
      return { target: name, stopped: inProgress !== undefined && (await stopExchange(inProgress, signal)) };
    },
    models: async ({ target }, call) => {
      const config = targets.config(targets.nameOf(target), call);
      const chat = await targets.loaded(config, call);
      chat.page.configure(config);
      return listOffers(chat, call);
    },
    list: (params, call) => inPane(params, call, (chat) => listBlocks(chat, params.whole, call)),
    extract: (params, call) => inPane(params, call, (chat) => extractBlock(chat, params.index, params.whole, call)),
    "extract.all": ({ target, session, ...options }, call) =>
      inPane({ target, session }, call, async (chat) =>
        archive.exportCapture(captureOf(chat.name, await readConversation(chat, call)), options, call),
      ),
    reveal: async (params, call) => ({
      shown: await inPane(params, call, (chat) => revealBlock(chat, params.index, params.whole, call)),
    }),
  };
}
