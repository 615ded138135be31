import { eventually } from "../../../node/deadline";
import { Emitter } from "../../../node/emitter";
import type { AppWindow } from "../../../shared/methods/apps";
import type { CdpSession, DesktopApp, HostedPage } from "../host";
import { rendererPidOf } from "../renderer-pid";
import type { CdpConnection } from "./cdp-connection";
import type { StartedApp } from "./started-app";
import { appTimings } from "./timings";
import type { ListedWindow, WindowList } from "./window-list";

interface AppPageParts {
  connection: CdpConnection;
  list: WindowList;
  windowUrl: string | undefined;
  /** Missing for an app that we only attached to. */
  process?: StartedApp;
}

/** One window of a desktop app at a time, as a pane's page. */
export class AppPage implements HostedPage, DesktopApp {
  readonly events: HostedPage["events"] = new Emitter();
  readonly session: CdpSession;
  readonly app: DesktopApp = this;
  private shown = { targetId: "", sessionId: "", url: "" };
  private readonly frames = new Map<string, string>();
  private pid: number | null = null;
  private moving?: Promise<void>;
  private closing?: Promise<void>;

  constructor(private readonly parts: AppPageParts) {
    const { connection } = parts;
    const session = connection.session(() => this.shown.sessionId);
    this.session = {
      on: (event, listener) => session.on(event, listener),
      send: async (method, ...params) => {
        // Input that was meant for a window that has closed must not reach the next one.
        if (this.moving && !method.startsWith("Input.")) await this.moving;
        return session.send(method, ...params);
      },
    };
    this.session.on("Inspector.targetCrashed", () => {
      this.pid = null;
      this.events.emit("crashed");
    });
    this.session.on("Page.frameNavigated", ({ frame }) => frame.parentId || this.findPid());
    connection.root.on("Target.detachedFromTarget", ({ sessionId }) => {
      for (const [frameId, id] of this.frames) if (id === sessionId) this.frames.delete(frameId);
      if (sessionId === this.shown.sessionId) this.moving = this.moveOn().finally(() => (this.moving = undefined));
    });
    connection.closed.addEventListener("abort", () => this.events.emit("closed"));
  }

  get started(): boolean {
    return this.parts.process !== undefined;
  }

  get firstUrl(): string {
    return this.shown.url;
  }

  async windows(): Promise<AppWindow[]> {
    const all = await this.parts.list.all();
    return all.map(({ targetId, ...window }) => ({ ...window, current: targetId === this.shown.targetId }));
  }

  async switchTo(id: number): Promise<boolean> {
    const window = (await this.parts.list.all()).find((one) => one.id === id);
    if (window) await this.show(window);
    return window !== undefined;
  }

  /** Makes this window the pane's page. */
  async show({ targetId, url }: ListedWindow): Promise<void> {
    const { root } = this.parts.connection;
    const { sessionId } = await root.send("Target.attachToTarget", { targetId, flatten: true });
    const left = this.shown.sessionId;
    this.shown = { targetId, sessionId, url };
    if (left) root.send("Target.detachFromTarget", { sessionId: left }).catch(() => {});
    this.findPid();
    this.events.emit("reattached");
  }

  async frameSession(frameId: string): Promise<CdpSession> {
    const { connection } = this.parts;
    // Chromium makes a frame's target only once something has listed it.
    if (!this.frames.has(frameId)) await connection.root.send("Target.getTargets", {});
    const sessionId =
      this.frames.get(frameId) ??
      (await connection.root.send("Target.attachToTarget", { targetId: frameId, flatten: true })).sessionId;
    this.frames.set(frameId, sessionId);
    return connection.session(() => sessionId);
  }

  rendererPid(): number | null {
    return this.pid;
  }

  kill(): void {
    // An app that we didn't start may only be stopped at its developer's breakpoint, so we let go of it.
    if (!this.started) return this.parts.connection.close();
    // The page's process id may be from a sandbox with ids of its own, as in a Flatpak, so it is never signalled.
    this.session.send("Page.crash").catch(() => {});
    this.events.emit("crashed");
  }

  /** Nothing to do: the debugging session outlives a crash of the page, and can load it again. */
  async revive(): Promise<void> {}

  /** A desktop app saves its own cookies, so there is nothing to flush. */
  async flush(): Promise<void> {}

  async raise(): Promise<void> {
    await this.session.send("Page.bringToFront");
  }

  close(): Promise<void> {
    const { process, connection } = this.parts;
    return (this.closing ??= process?.end(connection) ?? Promise.resolve(connection.close()));
  }

  /** The window has closed, as a splash screen or a dialog does. The pane goes to the main one, or closes. */
  private async moveOn(): Promise<void> {
    const { list, windowUrl, connection } = this.parts;
    const gone = this.shown;
    const moved = await eventually(appTimings.nextWindow, connection.closed, async () => {
      const next = await list.main(windowUrl, gone.targetId);
      if (next && this.shown === gone && !this.closing) await this.show(next);
      return this.shown !== gone;
    }).catch(() => false);
    if (!moved) this.events.emit("closed");
  }

  private findPid(): void {
    const { shown } = this;
    this.pid = null;
    const session = this.parts.connection.session(() => shown.sessionId);
    void rendererPidOf(session).then((pid) => shown === this.shown && (this.pid = pid));
  }
}
