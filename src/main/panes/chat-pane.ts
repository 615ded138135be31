import { abortable } from "../../node/deadline";
import { Emitter } from "../../node/emitter";
import type { PageCallName, PageParams, PageResult } from "../../shared/page-calls";
import type { CdpSession } from "./host";
import { PageChanged } from "./injected-script";
import type { FrameScript, Pane, PaneEvent, PageScript } from "./pane";
import { Requests } from "./requests";

/** A frame, and the frame elements that lead to it, innermost first. */
export interface Frame {
  script: FrameScript;
  path: { script: PageScript; ref: number }[];
}

type DocumentEvent = Extract<PaneEvent, { type: "document" }>;

/**
 * A pane as the chat's code uses it. Calls, refs and `document` events are those of the document that holds the chat,
 * which is the page itself unless a frame has been entered.
 */
export class ChatPane implements Pane {
  readonly events = new Emitter<PaneEvent>();
  private top?: DocumentEvent;
  private entered?: { script: PageScript; requests: Requests };
  /** Aborts when the chat's document is another one. */
  private stay = new AbortController();

  constructor(readonly outer: Pane) {
    outer.events.on((event) => {
      if (event.type === "document") return this.show((this.top = event));
      if (event.type !== "dialog") this.entered = undefined;
      this.events.emit(event);
    });
  }

  get inFrame(): boolean {
    return this.entered !== undefined;
  }

  get page(): Pane["page"] {
    return this.outer.page;
  }

  get requests(): Requests {
    return this.entered?.requests ?? this.outer.requests;
  }

  get status(): number | undefined {
    return this.outer.status;
  }

  get console(): Pane["console"] {
    return this.outer.console;
  }

  get logged(): Pane["logged"] {
    return this.outer.logged;
  }

  /** Makes this frame the chat's document, until it loads another, is removed, or is left. Returns a signal for that. */
  enter(frame: Frame): AbortSignal {
    const { top, outer } = this;
    if (!top) throw new PageChanged();
    const lost = this.renew(top);
    const { session, frameId } = frame.script;
    const [own, page] = [untilAborted(session, lost), untilAborted(outer.page.session, lost)];
    own.on("Page.frameNavigated", (event) => event.frame.id === frameId && this.leave());
    own.on("Inspector.targetCrashed", () => this.leave());
    for (const events of [own, page])
      events.on("Page.frameDetached", (event) => event.frameId === frameId && this.leave());
    // A frame of another site runs in its own process, and only its own session hears of its requests.
    const apart = session !== outer.page.session;
    if (apart) Promise.all([session.send("Page.enable", {}), session.send("Network.enable", {})]).catch(() => {});
    const script = this.scriptIn(frame, lost);
    this.entered = { script, requests: apart ? new Requests(own) : outer.requests };
    this.events.emit({ ...top, script, lost });
    return lost;
  }

  leave(): void {
    if (this.entered && this.top) this.show(this.top);
  }

  call<Name extends PageCallName>(
    name: Name,
    params: PageParams<Name>,
    signal: AbortSignal,
  ): Promise<PageResult<Name>> {
    return this.script.call(name, params, signal);
  }

  frame: Pane["frame"] = (ref, signal) => this.script.frame(ref, signal);
  remote: Pane["remote"] = (ref, signal) => this.script.remote(ref, signal);
  click: Pane["click"] = (ref, signal) => this.outer.click(ref, signal, this.entered?.script);
  activate: Pane["activate"] = (ref, signal) => this.outer.activate(ref, signal, this.entered?.script);
  setFiles: Pane["setFiles"] = (ref, paths, signal) => this.outer.setFiles(ref, paths, signal, this.entered?.script);
  navigate: Pane["navigate"] = (to, signal) => this.outer.navigate(to, signal);
  leaveAlone: Pane["leaveAlone"] = (rule) => this.outer.leaveAlone(rule);
  engaged: Pane["engaged"] = (work) => this.outer.engaged(work);
  ping: Pane["ping"] = () => this.outer.ping();
  keepAwake: Pane["keepAwake"] = () => this.outer.keepAwake();
  press: Pane["press"] = (key, signal) => this.outer.press(key, signal);
  insertText: Pane["insertText"] = (text, signal) => this.outer.insertText(text, signal);
  resource: Pane["resource"] = (url, signal) => this.outer.resource(url, signal);
  screenshot: Pane["screenshot"] = (signal) => this.outer.screenshot(signal);
  close: Pane["close"] = () => this.outer.close();

  private get script(): PageScript {
    return this.entered?.script ?? this.outer;
  }

  private show(top: DocumentEvent): void {
    this.entered = undefined;
    this.events.emit({ ...top, lost: this.renew(top) });
  }

  private renew(top: DocumentEvent): AbortSignal {
    this.stay.abort(new PageChanged());
    this.stay = new AbortController();
    return AbortSignal.any([top.lost, this.stay.signal]);
  }

  /** The frame's script, with points given in the pane's coordinates, as the mouse needs them. */
  private scriptIn({ script, path }: Frame, lost: AbortSignal): PageScript {
    const clickPoint = async (ref: number, signal: AbortSignal) => {
      let point = await script.call("clickPoint", ref, signal);
      for (const outer of path) point &&= await outer.script.call("framePoint", { ref: outer.ref, point }, signal);
      return point;
    };
    return {
      frame: (ref, signal) => script.frame(ref, signal),
      remote: (ref, signal) => script.remote(ref, signal),
      call: (name, params, signal) => {
        const answer = name === "clickPoint" ? clickPoint(params as number, signal) : script.call(name, params, signal);
        return abortable(answer as Promise<PageResult<typeof name>>, lost).catch((error: unknown) => {
          // This call names no element, so only the document itself can have gone.
          if (name === "nextReport" && error instanceof PageChanged && !lost.aborted) this.leave();
          throw error;
        });
      },
    };
  }
}

/** The session, with listeners that are removed when the signal aborts. */
function untilAborted(session: CdpSession, signal: AbortSignal): CdpSession {
  return {
    send: (method, ...params) => session.send(method, ...params),
    on: (event, listener) => {
      const remove = session.on(event, listener);
      signal.addEventListener("abort", remove);
      return remove;
    },
  };
}
