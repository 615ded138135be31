import { abortable } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { Call, Handlers } from "../rpc/handler";
import type { Chat } from "../sessions/chat";
import { loadableUrl } from "../conversation/conversation-url";
import { enter, load, ready, startConversation, threadLoaded } from "../conversation/navigation";
import type { OpenTargets } from "../sessions/open-targets";

export function paneHandlers(
  targets: OpenTargets,
): Handlers<"open" | "load" | "close" | "panes" | "goto" | "back" | "reload" | "new"> {
  /** Going elsewhere doesn't wait its turn: like the person's own click, it ends an exchange with E012. */
  async function go(chat: Chat, to: Parameters<typeof load>[1], { signal }: Call) {
    await load(chat, to, signal);
    await threadLoaded(chat.page, signal);
    return chat.info;
  }
  return {
    open: async ({ target, conversation, force, host }, call) => {
      const step = (message: string) => call.progress({ type: "step", message });
      const { name } = targets.config(target, { ...call, progress: () => {} });
      if (targets.claims.has(name) && !force) {
        throw new BridgeError(
          "E005",
          `${name} is already open. Close that session with \`ai-cli-bridge close ${name}\`, or use --force.`,
        );
      }
      const running = targets.find(name)?.chat.page.config.host;
      if (force || (host && running && host !== running)) await targets.close(name);
      const loadedConfig = targets.config(name, call);
      const config = { ...loadedConfig, host: host ?? loadedConfig.host };
      const url = conversation === undefined ? undefined : loadableUrl(conversation, config);
      const adopted = targets.find(name);
      targets.claims.add(name);
      try {
        const { chat, loaded } = await targets.ensure(config, call, url);
        if (adopted) chat.page.log.startFile();
        step(`Browser launched (PID: ${process.pid})`);
        await abortable(adopted ? loaded.catch(() => {}) : loaded, call.signal);
        await chat.exclusively(call.signal, async () => {
          chat.page.configure(config);
          if (adopted && url) await enter(chat, url, call.signal);
          step(`Loaded: ${chat.page.signals.url}`);
          await ready(chat, call.signal, true);
        });
        chat.page.log.info("Ready (auth verified).");
        step("Ready (auth verified)");
        return { ...chat.info, pid: process.pid };
      } catch (error) {
        // The pane stays up, for signing in.
        targets.claims.delete(name);
        throw error;
      }
    },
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
      const config = targets.config(target, call);
      const url = loadableUrl(given, config);
      const open = targets.find(config.name);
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
      await chat.exclusively(call.signal, async () => {
        await startConversation(chat, call.signal);
        await ready(chat, call.signal);
      });
      return chat.info;
    },
  };
}
