import { EventEmitter } from "node:events";
import type { CDPSession, Frame, Page } from "playwright-core";
import { neverAborts } from "../../../node/deadline";
import { Emitter } from "../../../node/emitter";
import { builtinAsHttps } from "../embedded/builtin-sites";
import type { CdpSession, HostedPage } from "../host";
import { PageChanged } from "../injected-script";
import type { AutomatedBrowser } from "./automated-browser";
import { rendererPidOf } from "../renderer-pid";

/** Playwright has its own copy of the protocol's types, of another version. */
type Send = (method: string, params?: unknown) => Promise<never>;

/** A session that keeps its listeners when the tab behind it is replaced. */
class MovableSession implements CdpSession {
  private readonly messages = new EventEmitter().setMaxListeners(0);

  constructor(public current: CDPSession) {
    this.moveTo(current);
  }

  moveTo(session: CDPSession): void {
    this.current = session;
    session.on("event", ({ method, params }) => session === this.current && this.messages.emit(method, params));
  }

  send: CdpSession["send"] = (method, ...[params]) => {
    const translated =
      method === "Page.navigate" && params && "url" in params ? { url: builtinAsHttps(String(params.url)) } : params;
    return (this.current.send as Send).call(this.current, method, translated);
  };

  on: CdpSession["on"] = (event, listener) => {
    this.messages.on(event, listener);
    return () => this.messages.off(event, listener);
  };
}

/** One tab of the person's browser, as a pane's page. */
export class BrowserTab implements HostedPage {
  readonly events: HostedPage["events"] = new Emitter();
  private readonly frames = new WeakMap<Frame, CdpSession>();
  private pid: number | null = null;
  private closing?: Promise<void>;

  private constructor(
    private readonly browser: AutomatedBrowser,
    private page: Page,
    readonly session: MovableSession,
    private readonly outOfSight: boolean,
    private readonly release: (closeTab: () => Promise<void>) => Promise<void>,
  ) {
    this.watch(page);
    session.on("Page.frameNavigated", ({ frame }) => frame.parentId || frame.url === "about:blank" || this.findPid());
  }

  static async in(
    browser: AutomatedBrowser,
    { outOfSight, signal }: { outOfSight: boolean; signal: AbortSignal },
    release: BrowserTab["release"],
  ): Promise<BrowserTab> {
    const page = await browser.tab(signal);
    const session = new MovableSession(await browser.context.newCDPSession(page));
    return new BrowserTab(browser, page, session, outOfSight, release);
  }

  async frameSession(frameId: string): Promise<CdpSession> {
    for (const frame of this.page.frames().slice(1)) {
      // Only a frame in a process of its own has a session.
      const session =
        this.frames.get(frame) ??
        (await this.browser.context.newCDPSession(frame).then(
          (own) => new MovableSession(own),
          () => undefined,
        ));
      const tree = await session?.send("Page.getFrameTree").catch(() => undefined);
      if (session && tree) this.frames.set(frame, session);
      else this.frames.delete(frame);
      if (session && tree?.frameTree.frame.id === frameId) return session;
    }
    throw new PageChanged();
  }

  rendererPid(): number | null {
    return this.pid;
  }

  kill(): void {
    // The tab is replaced in any case, but a stopped process would outlast that and hold up the site's next one.
    if (this.pid) process.kill(this.pid, "SIGKILL");
    else this.events.emit("crashed");
  }

  /** Playwright gives up on a page that has crashed, so a new tab takes its place. */
  async revive(): Promise<void> {
    const old = this.page;
    const page = await this.browser.tab(neverAborts);
    this.session.moveTo(await this.browser.context.newCDPSession(page));
    this.watch((this.page = page));
    old.close().catch(() => {});
    this.events.emit("reattached");
  }

  /** The browser can't be asked to; it writes every 30 s, and when it quits. */
  async flush(): Promise<void> {}

  async raise(): Promise<void> {
    const { windowId, bounds } = await this.session.send("Browser.getWindowForTarget", {});
    if (bounds.windowState === "minimized")
      await this.session.send("Browser.setWindowBounds", { windowId, bounds: { windowState: "normal" } });
    await this.session.send("Page.bringToFront");
  }

  close(): Promise<void> {
    return (this.closing ??= this.release(() => this.page.close()));
  }

  private watch(page: Page): void {
    const report = (event: "crashed" | "closed") => () => {
      if (page !== this.page) return;
      this.pid = null;
      this.events.emit(event);
    };
    page.once("crash", report("crashed")).once("close", report("closed"));
  }

  private findPid(): void {
    if (this.outOfSight) return;
    const { current } = this.session;
    this.pid = null;
    void rendererPidOf(this.session).then((pid) => current === this.session.current && (this.pid = pid));
  }
}
