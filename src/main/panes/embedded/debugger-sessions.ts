import { EventEmitter } from "node:events";
import type { WebContents } from "electron";
import type { CdpSession } from "../host";

/** Protocol sessions over one view's debugger: its page's, and its out-of-process frames'. */
export class DebuggerSessions {
  readonly page: CdpSession;
  private readonly messages = new EventEmitter().setMaxListeners(0);
  private readonly frames = new Map<string, string>();

  constructor(private readonly contents: WebContents) {
    contents.debugger.on("message", (_, method, params: unknown, sessionId) =>
      this.messages.emit(`${sessionId ?? ""} ${method}`, params),
    );
    this.page = this.session();
    this.page.on("Target.detachedFromTarget", ({ sessionId }) => {
      for (const [frameId, id] of this.frames) if (id === sessionId) this.frames.delete(frameId);
    });
  }

  attach(): void {
    this.frames.clear();
    if (!this.contents.debugger.isAttached()) this.contents.debugger.attach("1.3");
  }

  async frame(frameId: string): Promise<CdpSession> {
    // Chromium makes a frame's target only once something has listed it.
    if (!this.frames.has(frameId)) await this.page.send("Target.getTargets", {});
    const sessionId =
      this.frames.get(frameId) ??
      (await this.page.send("Target.attachToTarget", { targetId: frameId, flatten: true })).sessionId;
    this.frames.set(frameId, sessionId);
    return this.session(sessionId);
  }

  private session(sessionId?: string): CdpSession {
    return {
      send: async (method, ...[params]) => {
        if (this.contents.isDestroyed()) throw new Error("the page is closed");
        return this.contents.debugger.sendCommand(method, params, sessionId);
      },
      on: (event, listener) => {
        const name = `${sessionId ?? ""} ${event}`;
        this.messages.on(name, listener);
        return () => this.messages.off(name, listener);
      },
    };
  }
}
