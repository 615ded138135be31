import { BridgeError, toBridgeError } from "../../shared/errors";
import type { ParsedParams } from "../../shared/methods";
import type { Reply } from "../../shared/methods/chat";
import type { Archive } from "../archive/archive";
import type { Call, Handlers } from "../rpc/handler";
import { checkAttachment } from "../send/attachments";
import { exchange, latestReply, stopReply, type Exchange } from "../exchange/pane-exchanges";
import type { OpenTargets } from "../sessions/open-targets";
import { unsent } from "../exchange/result";

const pacedUpTo = 200;

function checked({ prompt, attach, model, timeout }: Omit<ParsedParams<"send">, "target">) {
  if (prompt.trim() === "") throw new BridgeError("E014", "The prompt is empty. Give some text to send.");
  return { prompt, model, timeout, files: attach.map(checkAttachment) };
}

export function exchangeHandlers(targets: OpenTargets, archive: Archive): Handlers<"ask" | "send" | "wait" | "stop"> {
  async function archived(id: string, { targets: named, new: fresh }: ParsedParams<"ask">, call: Call) {
    const { target, url } = await archive.show(id, call);
    if (fresh || named.some((name) => targets.nameOf(name) !== target)) {
      throw new BridgeError("E014", `Conversation ${id} continues on ${target}. Leave out --new and -t.`);
    }
    if (!url)
      throw new BridgeError(
        "E014",
        `Conversation ${id} has no address on its site, so it can't be continued. Start another with --new.`,
      );
    // The address is from the archive, which an import or an earlier config may have filled.
    await call.permit([{ kind: "navigate", url, target }]);
    return { target, url };
  }

  return {
    ask: async (params, call) => {
      const since = Date.now();
      const request = { ...checked(params), paced: params.typing === "paced", stream: params.stream };
      const earlier = params.conversation === undefined ? undefined : await archived(params.conversation, params, call);
      const place: Exchange["place"] = earlier ?? (params.new ? "new" : undefined);
      const names = earlier ? [earlier.target] : params.targets.length > 0 ? params.targets : [undefined];
      async function askOne(name: string): Promise<Reply> {
        try {
          const config = targets.config(name, call);
          const { chat } = await targets.ensure(config, call, earlier?.url);
          return await exchange(chat, { ...request, config, place }, call);
        } catch (error) {
          return unsent(name, toBridgeError(error), null, since);
        }
      }
      return Promise.all(
        [...new Set(names.map((name) => targets.nameOf(name)))].map(async (name) => {
          const reply = await askOne(name);
          if (names.length > 1) call.progress({ type: "reply", reply });
          return reply;
        }),
      );
    },
    send: (params, call) => {
      const { chat } = targets.require(params.target);
      const paced = params.typing ? params.typing === "paced" : [...params.prompt].length <= pacedUpTo;
      const progress: Call["progress"] = (update) =>
        call.progress(update.type === "sent" ? { type: "step", message: "Message sent" } : update);
      return exchange(
        chat,
        { ...checked(params), paced, config: targets.config(chat.name, call) },
        { ...call, progress },
      );
    },
    wait: (params, call) => latestReply(targets.require(params.target, call).chat, params, call),
    stop: async ({ target }, { signal }) => {
      const { chat } = targets.require(target);
      await chat.page.refresh(signal);
      const stopped = await stopReply(chat, signal);
      if (!stopped && chat.replying && chat.page.signals.spinner) {
        throw new BridgeError(
          "E004",
          `${chat.name} shows no Stop button. Set selectors.stop_button, or stop the reply in its pane.`,
        );
      }
      return { target: chat.name, stopped };
    },
  };
}
