import type { Params } from "../../shared/methods";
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
import { connectionState } from "../policy/connection";
import { onOrigins } from "../policy/context";
import type { Call, Handlers } from "../rpc/handler";
import type { Chat } from "../sessions/chat";
import { chatToRead } from "./chat-to-read";
import type { Services } from "./services";
import { credentialsFor } from "./vault";
import { observeTimings } from "../observe/timings";

/** The schema validator is large, and most runs of the app never use it. */
async function loadSchema(given: NonNullable<Params<"scrape">["schema"]>, encoding: string | undefined, call: Call) {
  const [{ JsonSchema, schemaFrom }, { decodingFor }] = await Promise.all([
    import("../jobs/prompts/json-schema"),
    import("../jobs/input-file"),
  ]);
  return new JsonSchema(schemaFrom(given, decodingFor(call, encoding)));
}

export function observeHandlers({ targets, sessions, vault }: Services): Handlers<keyof typeof observeMethods> {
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
    return withPageDeadline(chat, observeTimings.reading, call.signal, (signal) =>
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
    scrape: async ({ target, schema, encoding, ...params }, call) => {
      const rowSchema = schema === undefined ? undefined : await loadSchema(schema, encoding, call);
      return reading(target, call, (pane, signal) => scrape(pane, params, rowSchema, signal));
    },
    console: (params, call) => reading(params.target, call, (pane, signal) => consoleMessages(pane, params, signal)),
    act: async ({ target, steps, changes }, call) => {
      const names = steps.flatMap((step) => (step.action === "type_credential" ? step.name : []));
      const credentials = await credentialsFor(vault, names, call);
      const chat = await targets.loaded(targets.config(target, call), call);
      const done = await act(chat, { steps, changes }, call.signal, credentials);
      // In safe mode, reading another site that a click has led to needs an approval of its own.
      const mayRead = connectionState(call.connection).mode !== "safe" || onOrigins(done.url, chat.page.config);
      return mayRead ? done : { ...done, changes: undefined };
    },
    evaluate: async ({ target, script, timeout }, call) => {
      const chat = await chatToRead(targets, target, call);
      return chat.queue.run(call.signal, async () => ({
        value: await chat.page.pane.engaged(() => evaluate(chat.page.pane, script, timeout, call.signal)),
      }));
    },
    "sessions.call": async ({ session: name, method, params }, call) => {
      const session = await sessions.reserve(name);
      const only = session.targets.length === 1 ? session.targets[0] : undefined;
      const config = targets.config(params.target ?? only, call);
      const aimed = { ...params, target: config.name };
      // A desktop app has no background panes.
      if (config.host === "app") return call.dispatch(method, aimed);
      await call.permit(session.navigationTo(config.name));
      const request = { owner: session, url: session.urlOn(config.name), keepUntil: call.connection.closed };
      return targets.background.use(config, request, call, (chat) =>
        call.dispatchIn(new Map([[chat.name, chat]]))(method, aimed),
      );
    },
  };
}
