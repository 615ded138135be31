import { homedir } from "node:os";
import { abortable } from "../../node/deadline";
import type { appMethods } from "../../shared/methods/apps";
import { pageTimings } from "../conversation/timings";
import { observeTimings } from "../observe/timings";
import { switchWindow, windowsOf } from "../observe/windows";
import { appFrom } from "../panes/app/app-command";
import { SiteRecords } from "../repair/site-records";
import type { Call, Handlers } from "../rpc/handler";
import type { Chat } from "../sessions/chat";
import { chatToRead } from "./chat-to-read";
import type { Services } from "./services";

/** The longest that `timeouts.browser_launch` can be. A project is built before its first window shows. */
const buildSeconds = 120;

export function appHandlers({ targets, configs, events }: Services): Handlers<keyof typeof appMethods> {
  /** Starts an app that is being added. One that doesn't start is not kept, so that `add` can be tried again. */
  async function firstStart(name: string, call: Call): Promise<Chat> {
    try {
      const { chat, loaded } = await abortable(targets.ensure(targets.config(name, call), call), call.signal);
      await abortable(loaded, call.signal);
      return chat;
    } catch (error) {
      await targets.close(name);
      configs.delete(name);
      throw error;
    }
  }

  return {
    "apps.add": async ({ target, command, cwd = homedir(), address, window_url }, call) => {
      const name = configs.nameToAdd(target);
      const app = { ...(command === undefined ? undefined : appFrom(command, cwd)), address, window_url };
      const builds = /^(npm|npx|pnpm|yarn|bun)$|electron-(vite|forge)$/.test(app.command?.[0] ?? "");
      const timeouts = builds ? { browser_launch: buildSeconds } : undefined;
      configs.save(name, { schema_version: "1.0.0", ai_target: name, host: "app", app, timeouts, learning: true });
      await targets.close(name);
      const chat = await firstStart(name, call).finally(() => events.emit({ type: "targets_changed" }));
      const { page } = chat;
      const input_box = await chat.queue.run(call.signal, async () => {
        const isChat = await page.until(pageTimings.firstMoments, call.signal, () => page.signals.composer === "ready");
        return isChat ? (await page.pane.call("examine", [], call.signal)).found.input_box : undefined;
      });
      if (input_box) {
        new SiteRecords(configs).write(name, { input_box });
        targets.require(name, call);
        events.emit({ type: "targets_changed" });
      }
      const windows = await windowsOf(chat, call.signal);
      return { name, config_path: configs.path(name), windows, selectors: { ...(input_box && { input_box }) } };
    },
    windows: async ({ target }, call) => windowsOf(await chatToRead(targets, target, call), call.signal),
    "windows.switch": async ({ target, window }, call) => {
      const chat = await chatToRead(targets, target, call);
      await chat.queue.run(call.signal, () => switchWindow(chat, window, observeTimings.element, call.signal));
      return windowsOf(chat, call.signal);
    },
  };
}
