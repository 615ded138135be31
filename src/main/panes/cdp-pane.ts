import type { Protocol } from "devtools-protocol";
import { abortable, eventually, within } from "../../node/deadline";
import { Emitter } from "../../node/emitter";
import { BridgeError } from "../../shared/errors";
import type { PageCallName, PageParams, PageResult } from "../../shared/page-calls";
import { click, pressWithEnter } from "./click";
import { HandsOff, type HandsOffRule, type UnattendedPage } from "./hands-off";
import type { CdpSession, HostedPage } from "./host";
import { InjectedScript, PageChanged, prepareDocuments } from "./injected-script";
import { keyEvents } from "./keys";
import { ignorePageChanged } from "./page-changed";
import type { ConsoleMessage, Destination, FrameScript, Pane, PaneEvent, PageScript } from "./pane";
import { Requests } from "./requests";
import { paneTimings } from "./timings";

const keptMessages = 200;

export function crashed(): BridgeError {
  return new BridgeError(
    "pane_crashed",
    "The pane crashed. It reloads by itself; retry when it is ready. Nothing was sent again.",
  );
}

/** A pane on any host: all that it needs of one is a protocol session. */
export class CdpPane implements Pane {
  readonly events = new Emitter<PaneEvent>();
  readonly requests: Requests;
  readonly console: ConsoleMessage[] = [];
  readonly logged = new Emitter<ConsoleMessage>();
  private readonly session: CdpSession;
  private readonly handsOff?: HandsOff;
  private frameId = "";
  private lost = new AbortController();
  /** Aborts when the process that was to load a page has gone. */
  private ended = new AbortController();
  private script: () => Promise<PageScript> = () => new Promise(() => {});
  private injection?: Promise<unknown>;
  private documents = 0;
  private response: { challenge: boolean; status?: number; failure?: string } = { challenge: false };
  private awake = 0;
  private enabled: Promise<void> = Promise.resolve();

  private constructor(readonly page: HostedPage) {
    const session = (this.session = page.session);
    this.requests = new Requests(session);
    this.handsOff = page.detachable && new HandsOff(page.detachable, (unattended) => this.standBack(unattended));
    session.on("Page.frameNavigated", ({ frame }) => frame.parentId || this.enter(frame));
    session.on("Network.responseReceived", ({ type, frameId, response }) => {
      if (type !== "Document" || frameId !== this.frameId) return;
      this.response = {
        status: response.status,
        challenge: Object.entries(response.headers).some(
          ([name, value]) => /^cf-mitigated$/i.test(name) && value === "challenge",
        ),
      };
    });
    session.on("Network.loadingFailed", ({ type, errorText, canceled }) => {
      if (type === "Document" && !canceled) this.response.failure = errorText;
    });
    session.on("Page.screencastFrame", ({ sessionId }) =>
      this.quietly(session.send("Page.screencastFrameAck", { sessionId })),
    );
    session.on("Page.javascriptDialogOpening", ({ type, message }) => {
      if (type === "beforeunload") this.quietly(session.send("Page.handleJavaScriptDialog", { accept: true }));
      else this.events.emit({ type: "dialog", message });
    });
    session.on("Page.javascriptDialogClosed", () => this.events.emit({ type: "dialog" }));
    session.on("Runtime.consoleAPICalled", ({ type, args }) =>
      this.note(type, args.map(({ value, description }) => description ?? String(value)).join(" ")),
    );
    session.on("Runtime.exceptionThrown", ({ exceptionDetails }) =>
      this.note("error", exceptionDetails.exception?.description ?? exceptionDetails.text),
    );
    page.events.on((event) => {
      if (event === "reattached") return this.quietly((this.enabled = this.enable()));
      this.lost.abort(
        event === "crashed" ? crashed() : new BridgeError("pane_closed", "The pane was closed. Open it again."),
      );
      this.ended.abort(this.lost.signal.reason);
      if (event === "crashed") this.ended = new AbortController();
      this.handsOff?.reset();
      this.events.emit({ type: event });
    });
  }

  static async on(page: HostedPage): Promise<Pane> {
    const pane = new CdpPane(page);
    await pane.enable();
    return pane;
  }

  get status(): number | undefined {
    return this.response.status;
  }

  async call<Name extends PageCallName>(
    name: Name,
    params: PageParams<Name>,
    signal: AbortSignal,
  ): Promise<PageResult<Name>> {
    return (await this.current(signal)).call(name, params, signal);
  }

  async frame(ref: number, signal: AbortSignal): Promise<FrameScript> {
    return (await this.current(signal)).frame(ref, signal);
  }

  async remote(ref: number, signal: AbortSignal): ReturnType<PageScript["remote"]> {
    return (await this.current(signal)).remote(ref, signal);
  }

  async navigate(to: Destination, signal: AbortSignal): Promise<void> {
    if (to === "here")
      return this.enter((await abortable(this.session.send("Page.getFrameTree"), signal)).frameTree.frame);
    const go = async () => {
      // A revived page's blank document must not pass for the one that is asked for here.
      await this.enabled.catch(() => {});
      // Leaving a document while the page script is going into it crashes or hangs Chromium's renderer.
      if (this.injection) await abortable(this.injection, AbortSignal.timeout(paneTimings.injection)).catch(() => {});
      until.throwIfAborted();
      const before = this.documents;
      // A sign-in address takes the debugger away, and with it the answer to this command.
      const underWay = await this.start(to).catch((error: unknown) => {
        if (this.handsOff?.detached || this.documents > before) return true;
        throw error;
      });
      if (underWay) await eventually(Infinity, until, () => this.documents > before);
    };
    const until = AbortSignal.any([signal, this.ended.signal]);
    await abortable(go(), until);
  }

  ping(): Promise<boolean> {
    // Chromium interrupts a running script for this command, where most others wait for it.
    return this.session.send("Performance.getMetrics").then(
      () => true,
      () => false,
    );
  }

  leaveAlone(rule: HandsOffRule): void {
    this.handsOff?.apply(rule);
  }

  async engaged<Value>(work: () => Promise<Value>): Promise<Value> {
    const wasDetached = this.handsOff?.detached;
    const release = this.handsOff?.engage();
    try {
      if (wasDetached) await abortable(this.enabled, AbortSignal.timeout(paneTimings.injection)).catch(() => {});
      return await work();
    } finally {
      release?.();
    }
  }

  keepAwake(): () => void {
    if (this.awake++ === 0) this.wake();
    let released = false;
    return () => {
      if (!released && --this.awake === 0) this.rest();
      released = true;
    };
  }

  async click(ref: number, signal: AbortSignal, within?: PageScript): Promise<void> {
    const mouse = (event: Protocol.Input.DispatchMouseEventRequest) =>
      this.guard(this.session.send("Input.dispatchMouseEvent", event), signal);
    await click(within ?? (await this.current(signal)), mouse, ref, signal);
  }

  async activate(ref: number, signal: AbortSignal, within?: PageScript): Promise<void> {
    const enter = () => this.guard(this.press("Enter", signal), signal);
    if (this.page.raise && (await pressWithEnter(within ?? (await this.current(signal)), enter, ref, signal))) return;
    await this.click(ref, signal, within);
  }

  async press(key: string, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const events = keyEvents(key);
    await this.call("expectKey", events[0]?.key ?? key, signal).catch(ignorePageChanged);
    await abortable(Promise.all(events.map((event) => this.session.send("Input.dispatchKeyEvent", event))), signal);
  }

  async insertText(text: string, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    await this.guard(this.session.send("Input.insertText", { text }), signal);
  }

  async setFiles(ref: number, files: string[], signal: AbortSignal, within?: PageScript): Promise<void> {
    const { session, objectId } = await (within ?? this).remote(ref, signal);
    await this.guard(session.send("DOM.setFileInputFiles", { objectId, files }), signal);
  }

  async resource(url: string, signal: AbortSignal): Promise<Buffer | undefined> {
    const found = this.session.send("Page.getResourceContent", { frameId: this.frameId, url }).catch(() => undefined);
    const resource = await abortable(found, signal);
    return resource?.content ? Buffer.from(resource.content, resource.base64Encoded ? "base64" : "utf8") : undefined;
  }

  async screenshot(signal: AbortSignal): Promise<Buffer> {
    const release = this.keepAwake();
    const capture = (signal: AbortSignal) =>
      this.guard(this.session.send("Page.captureScreenshot", { format: "png" }), signal);
    const late = () =>
      new BridgeError("not_ready", "The page is not being drawn. Bring its window into view, then retry.");
    const { data } = await within(paneTimings.screenshot, late, signal, capture).finally(release);
    return Buffer.from(data, "base64");
  }

  async close(): Promise<void> {
    this.lost.abort(new BridgeError("pane_closed", "The pane was closed. Open it again."));
    await this.page.close();
  }

  /** Returns whether a new document is on its way. */
  private async start(to: { url: string } | "back" | "reload"): Promise<boolean> {
    if (this.handsOff?.detached) return this.page.detachable?.navigate(to) ?? false;
    if (typeof to === "object") {
      const { loaderId, errorText } = await this.session.send("Page.navigate", to);
      return Boolean(loaderId) && errorText !== "net::ERR_ABORTED";
    }
    if (to === "reload") return this.session.send("Page.reload", {}).then(() => true);
    const { currentIndex, entries } = await this.session.send("Page.getNavigationHistory");
    const entry = entries[currentIndex - 1];
    if (entry && entry.url !== "about:blank")
      await this.session.send("Page.navigateToHistoryEntry", { entryId: entry.id });
    return false;
  }

  private async enable(): Promise<void> {
    const [{ frameTree }] = await Promise.all([
      this.session.send("Page.getFrameTree"),
      this.session.send("Page.enable", {}),
      this.session.send("Runtime.enable"),
      prepareDocuments(this.session),
      this.session.send("Network.enable", { maxTotalBufferSize: 32 * 2 ** 20, maxResourceBufferSize: 16 * 2 ** 20 }),
      // Without focus a page drops input, and the real focus is the person's.
      this.session.send("Emulation.setFocusEmulationEnabled", { enabled: true }),
    ]);
    this.enter(frameTree.frame);
  }

  private enter({ id, url, unreachableUrl }: Protocol.Page.Frame): void {
    this.frameId = id;
    if (this.handsOff?.detached) return;
    if (this.response.challenge && this.handsOff?.meetCheck(url, this.response.status)) return;
    this.documents++;
    this.requests.clear();
    this.lost.abort(new PageChanged());
    const { signal: lost } = (this.lost = new AbortController());
    const { failure } = this.response;
    const challenge = this.response.challenge || Boolean(this.handsOff?.atCheck);
    let injected: Promise<InjectedScript> | undefined;
    const inject = () => (injected ??= this.injection = InjectedScript.into(this.page, this.session, id, lost));
    this.script = inject;
    this.injection = undefined;
    // A new pane leaves its blank page at once, so that page gets the script only if something calls it.
    if (this.documents > 1 || url !== "about:blank")
      // Chromium refuses a capture while the document is still being committed.
      this.quietly(inject().then(() => this.awake > 0 && this.wake()));
    const script: PageScript = {
      call: async (name, params, signal) => (await inject()).call(name, params, signal),
      frame: async (ref, signal) => (await inject()).frame(ref, signal),
      remote: async (ref, signal) => (await inject()).remote(ref, signal),
    };
    const unreachable = unreachableUrl && (failure ?? "no answer");
    this.events.emit({ type: "document", script, lost, url: unreachableUrl ?? url, unreachable, challenge });
  }

  /** The page is the person's for now, so every call to it fails. */
  private standBack({ url, loaded, challenge, status }: UnattendedPage): void {
    if (loaded) this.documents++;
    this.response = { challenge: false, status };
    this.requests.clear();
    this.lost.abort(new PageChanged());
    const why = new BridgeError(
      "signed_out",
      "The pane shows a sign-in page or a human check. Finish there, then retry.",
    );
    (this.lost = new AbortController()).abort(why);
    const refuse = () => Promise.reject(why);
    const script = { call: refuse, frame: refuse, remote: refuse };
    this.script = async () => script;
    this.injection = undefined;
    this.events.emit({ type: "document", script, lost: this.lost.signal, url, challenge, unattended: { loaded } });
  }

  /** A view that is out of sight paints a few times a second at best, unless it is being captured. */
  private wake(): void {
    this.quietly(
      this.session.send("Page.startScreencast", {
        format: "jpeg",
        quality: 1,
        maxWidth: 16,
        maxHeight: 16,
        everyNthFrame: 60,
      }),
    );
  }

  private rest(): void {
    this.quietly(this.session.send("Page.stopScreencast"));
  }

  private current(signal: AbortSignal): Promise<PageScript> {
    return this.guard(this.script(), signal);
  }

  private guard<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
    return abortable(abortable(promise, this.lost.signal), signal);
  }

  private note(level: string, text: string): void {
    const message = { time: new Date().toISOString(), level, text: text.slice(0, 2000) };
    this.logged.emit(message);
    this.console.push(message);
    if (this.console.length > keptMessages) this.console.shift();
  }

  /** For commands that fail only when the page has gone, which an event reports. */
  private quietly(promise: Promise<unknown>): void {
    promise.catch(() => {});
  }
}
