import { abortable, within } from "../../node/deadline";
import { cancelled } from "../../shared/errors";
import type { paneMethods } from "../../shared/methods/panes";
import type { Call, Handlers } from "../rpc/handler";
import type { Chat } from "../sessions/chat";
import { loadableUrl } from "../conversation/conversation-url";
import { load, ready, startConversation, threadLoaded } from "../conversation/navigation";
import { pageTimings } from "../conversation/timings";
import { warnOfAbandonedReply } from "../sessions/follow-ups";
import { callerId } from "../policy/connection";
import { openAndHold } from "../sessions/hold";
import type { Services } from "./services";

export function paneHandlers({ targets, rounds, window, quit }: Services): Handlers<keyof typeof paneMethods> {
  /** The caller is taking the pane elsewhere. Their next prompt follows whatever it shows there. */
  async function leave(chat: Chat, call: Call): Promise<void> {
    // The page may show more of a reply than it has reported yet. One that hangs must not keep the caller from leaving.
    if (chat.exchanges.inProgress)
      await within(pageTimings.frameAnswers, cancelled, call.signal, (signal) => chat.page.refresh(signal)).catch(
        () => {},
      );
    warnOfAbandonedReply(chat, call);
    rounds.followUps.forget(chat, callerId(call));
  }

  /** Going elsewhere doesn't wait its turn: like the person's own click, it ends an exchange with E012. */
  async function go(chat: Chat, to: Parameters<typeof load>[1], call: Call) {
    const { signal } = call;
    await leave(chat, call);
    await load(chat.page, to, signal);
    await threadLoaded(chat.page, signal);
    return chat.info;
  }
  return {
    open: (params, call) => openAndHold(targets, params, call),
    load: async ({ target, url }, call) => {
      const config = targets.config(target, call);
      return (await targets.ensure(config, call, url && loadableUrl(url, config))).chat.info;
    },
    close: async ({ target }) => {
      const { name } = targets.require(target).chat;
      await targets.close(name);
      return { target: name };
    },
    panes: () => targets.all.map(({ chat }) => chat.info),
    goto: async ({ target, url: given }, call) => {
      // A desktop app's addresses are known only once it is open.
      if (targets.isApp(targets.nameOf(target))) await targets.loaded(targets.config(target, call), call);
      const config = targets.config(target, call);
      const url = loadableUrl(given, config);
      const open = targets.find(config.name, call.panes);
      if (open) return go(open.chat, { url }, call);
      const { chat, loaded } = await targets.ensure(config, call, url);
      await abortable(loaded, call.signal);
      await threadLoaded(chat.page, call.signal);
      return chat.info;
    },
    back: ({ target }, call) => go(targets.require(target, call).chat, "back", call),
    reload: ({ target }, call) => go(targets.require(target, call).chat, "reload", call),
    new: async ({ target }, call) => {
      const chat = await targets.loaded(targets.config(target, call), call);
      await chat.queue.run(call.signal, async () => {
        await leave(chat, call);
        await startConversation(chat.page, call.signal);
        await ready(chat.page, call.signal);
      });
      return chat.info;
    },
    show: async ({ target }, call) => {
      const open = target === undefined ? undefined : await targets.ensure(targets.config(target, call), call);
      window().show(open?.chat.name);
      await open?.chat.page.pane.page.raise?.();
      return {};
    },
    quit: () => {
      // After the answer has gone out.
      setImmediate(quit);
      return { pid: process.pid };
    },
  };
}
