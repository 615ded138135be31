import type { observeMethods } from "../../shared/methods/observe";
import { act } from "../observe/act";
import { consoleMessages } from "../observe/console";
import { evaluate } from "../observe/evaluate";
import { withPageDeadline } from "../observe/page-deadline";
import { query } from "../observe/query";
import { scrape } from "../observe/scrape";
import { screenshot } from "../observe/screenshot";
import { Snapshots } from "../observe/snapshots";
import { windowsOf } from "../observe/windows";
import { retryIfPageChanged } from "../panes/page-changed";
import type { Pane } from "../panes/pane";
import type { Call, Handlers } from "../rpc/handler";
import type { Chat } from "../sessions/chat";
import { chatToRead } from "./chat-to-read";
import type { Services } from "./services";
import { credentialsFor } from "./vault";

const readingMs = 30_000;

export function observeHandlers({ targets, vault }: Services): Handlers<keyof typeof observeMethods> {
  const histories = new WeakMap<Pane, Snapshots>();
  const snapshotsOf = (pane: Pane) => {
    const snapshots = histories.get(pane) ?? new Snapshots(pane);
    histories.set(pane, snapshots);
    return snapshots;
  };

  /** Reads bypass the pane's queue, so that a reply in progress can be watched. */
  async function reading<Value>(
    target: string | undefined,
    call: Call,
    read: (pane: Pane, signal: AbortSignal, chat: Chat) => Promise<Value>,
  ): Promise<Value> {
    const chat = await chatToRead(targets, target, call);
    const pane = chat.page.pane.outer;
    return withPageDeadline(chat, readingMs, call.signal, (signal) =>
      retryIfPageChanged(signal, () => read(pane, signal, chat)),
    );
  }

  return {
    observe: (params, call) =>
      reading(params.target, call, async (pane, signal, chat) => ({
        target: chat.name,
        ...(await snapshotsOf(pane).observe(params, signal)),
        windows: pane.page.app && (await windowsOf(chat, signal)),
      })),
    diff: (params, call) =>
      reading(params.target, call, async (pane, signal, { name }) => ({
        target: name,
        ...(await snapshotsOf(pane).diff(params, signal)),
      })),
    query: ({ target, locator, limit }, call) =>
      reading(target, call, (pane, signal) => query(pane, locator, limit, signal)),
    screenshot: ({ target, marks }, call) => reading(target, call, (pane, signal) => screenshot(pane, marks, signal)),
    scrape: (params, call) => reading(params.target, call, (pane, signal) => scrape(pane, params, signal)),
    console: (params, call) => reading(params.target, call, (pane, signal) => consoleMessages(pane, params, signal)),
    act: async ({ target, steps }, call) => {
      const names = steps.flatMap((step) => (step.action === "type_credential" ? step.name : []));
      const credentials = await credentialsFor(vault, names, call);
      return act(await targets.loaded(targets.config(target, call), call), steps, call.signal, credentials);
    },
    evaluate: async ({ target, script, timeout }, call) => {
      const chat = await chatToRead(targets, target, call);
      return chat.queue.run(call.signal, async () => ({
        value: await chat.page.pane.engaged(() => evaluate(chat.page.pane, script, timeout, call.signal)),
      }));
    },
  };
}
