import { BridgeError } from "../../shared/errors";
import type { ParsedParams } from "../../shared/methods";
import type { chatMethods } from "../../shared/methods/chat";
import { captureOf } from "../capture/capture-of";
import { ask } from "../exchange/ask";
import { stopExchange } from "../exchange/stop";
import { waitForReply } from "../exchange/wait";
import type { Call, Handlers } from "../rpc/handler";
import { checkAttachment } from "../send/attachment-file";
import { extractBlock, listBlocks, readConversation, revealBlock } from "../sessions/blocks";
import { askRound } from "../sessions/round";
import type { Services } from "./services";

/** `send` types a prompt of up to this many characters at a person's pace. */
const pacedUpTo = 200;

function checked({ prompt, attach, model, timeout }: Omit<ParsedParams<"send">, "target">) {
  if (prompt.trim() === "") throw new BridgeError("E014", "The prompt is empty. Give some text to send.");
  return { prompt, model, timeout, files: attach.map(checkAttachment) };
}

export function chatHandlers({ targets, archive }: Services): Handlers<keyof typeof chatMethods> {
  const chatOf = (target: string | undefined, call?: Call) => targets.require(target, call).chat;

  /** Where an archived conversation is on its site. */
  async function locate(id: string, { targets: named, new: fresh }: ParsedParams<"ask">, call: Call) {
    const { target, url } = await archive.show(id, call);
    if (fresh || named.some((name) => targets.nameOf(name) !== target))
      throw new BridgeError("E014", `Conversation ${id} continues on ${target}. Leave out --new and -t.`);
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
      const request = { ...checked(params), paced: params.typing === "paced", stream: params.stream };
      const earlier = params.conversation === undefined ? undefined : await locate(params.conversation, params, call);
      const given = earlier ? [earlier.target] : params.targets.length > 0 ? params.targets : [undefined];
      const names = given.map((name) => targets.nameOf(name));
      return askRound(targets, names, { ...request, place: earlier ?? (params.new ? "new" : undefined) }, call);
    },
    send: (params, call) => {
      const chat = chatOf(params.target);
      const paced = params.typing ? params.typing === "paced" : [...params.prompt].length <= pacedUpTo;
      const progress: Call["progress"] = (update) =>
        call.progress(update.type === "sent" ? { type: "step", message: "Message sent" } : update);
      return ask(chat, { ...checked(params), paced, config: targets.config(chat.name, call) }, { ...call, progress });
    },
    wait: (params, call) => waitForReply(chatOf(params.target, call), params, call),
    stop: async ({ target }, { signal }) => {
      const { page, exchanges, name } = chatOf(target);
      await page.refresh(signal);
      const { inProgress } = exchanges;
      return { target: name, stopped: inProgress !== undefined && (await stopExchange(inProgress, signal)) };
    },
    list: ({ target, whole }, call) => listBlocks(chatOf(target, call), whole, call),
    extract: ({ target, index, whole }, call) => extractBlock(chatOf(target, call), index, whole, call),
    "extract.all": async ({ target, ...options }, call) => {
      const chat = chatOf(target, call);
      return archive.exportCapture(captureOf(chat.name, await readConversation(chat, call)), options, call);
    },
    reveal: async ({ target, index, whole }, call) => ({
      shown: await revealBlock(chatOf(target), index, whole, call),
    }),
  };
}
