import type { IpcMainEvent, IpcMainInvokeEvent, WebContents } from "electron";
import { BridgeError, cancelled, toBridgeError } from "../../shared/errors";
import { TextDeltas } from "../../shared/text-deltas";
import {
  windowParams,
  type Outcome,
  type WindowCallName,
  type WindowEvent,
  type WindowParams,
  type WindowResult,
} from "../../shared/window";
import type { Connection, Dispatch } from "../rpc/dispatch";
import { uiUrl } from "./ui-session";

export type WindowHandlers = {
  [Name in WindowCallName]: (params: WindowParams<Name>) => WindowResult<Name> | Promise<WindowResult<Name>>;
};

// Like any caller, the window says which display it is on.
export const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^(WAYLAND_)?DISPLAY$/.test(name)),
);

function sendTo(contents: WebContents, event: WindowEvent): void {
  if (!contents.isDestroyed() && !contents.isCrashed()) contents.send("event", event);
}

/** Returns the function that sends an event to our page. A growing reply goes as deltas. */
export function eventSender(contents: WebContents): (event: WindowEvent) => void {
  let [texts, roundTexts] = [new TextDeltas(), new TextDeltas()];
  // A page that has just loaded knows no earlier text.
  contents.on("did-finish-load", () => ([texts, roundTexts] = [new TextDeltas(), new TextDeltas()]));
  return (event) => {
    if (event.type === "reply_text") sendTo(contents, texts.pack(event));
    else sendTo(contents, event.type === "round_text" ? roundTexts.pack(event) : event);
  };
}

/** Serves the method table and the window's own calls to our page's top frame, and to nothing else. */
export function serveIpc(contents: WebContents, dispatch: Dispatch, handlers: WindowHandlers): void {
  const running = new Map<unknown, AbortController>();
  const closed = new AbortController();
  const connection: Connection = { name: "window", closed: closed.signal, notify: () => {} };
  contents.once("destroyed", () => closed.abort(cancelled()));

  const isOurs = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent) =>
    senderFrame === contents.mainFrame && senderFrame.url === uiUrl;

  async function answer(event: IpcMainInvokeEvent, work: () => unknown): Promise<Outcome> {
    try {
      if (!isOurs(event)) throw new BridgeError("E013", "Only the app's own window may call the app.");
      return { value: await work() };
    } catch (error) {
      return { failure: toBridgeError(error).toJSON() };
    }
  }

  contents.ipc.handle("call", (event, id: number, method: string, params: object) =>
    answer(event, async () => {
      const controller = new AbortController();
      const texts = new TextDeltas();
      running.set(id, controller);
      try {
        return await dispatch({
          method,
          params: { ...params, _meta: { env } },
          connection,
          signal: controller.signal,
          progress: (update) =>
            sendTo(contents, {
              type: "progress",
              call: id,
              update: update.type === "text" ? texts.pack(update) : update,
            }),
        });
      } finally {
        running.delete(id);
        sendTo(contents, { type: "call_ended", call: id });
      }
    }),
  );

  contents.ipc.on("cancel", (event, id: number) => {
    if (isOurs(event)) running.get(id)?.abort(cancelled());
  });

  contents.ipc.handle("window", (event, name: WindowCallName, params: unknown) =>
    answer(event, () => (handlers[name] as (params: unknown) => unknown)(windowParams[name].parse(params))),
  );
}
