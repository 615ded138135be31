import type { Chat } from "./chat";

/** A page that hasn't said by then when the person last used it may be showing them a dialog, so it counts as in use. */
const answerMs = 5000;

/** Says when a desktop app has been used by neither a command nor the person for `timeouts.app_idle`. */
export class IdleApp {
  private usedAt = Date.now();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly chat: Chat,
    private readonly onIdle: () => void,
  ) {
    chat.queue.advanced.on(() => this.noteUse());
    this.noteUse();
  }

  noteUse(): void {
    this.usedAt = Date.now();
    this.checkIn(this.limitMs);
  }

  private get limitMs(): number {
    return this.chat.page.config.timeouts.app_idle * 1000;
  }

  private checkIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.check(), ms).unref();
  }

  private async check(): Promise<void> {
    const { page } = this.chat;
    const input = await page.pane.outer.call("lastInputAt", undefined, AbortSignal.timeout(answerMs)).catch(Date.now);
    if (page.closed) return;
    const left = (this.chat.busy ? Date.now() : Math.max(this.usedAt, input)) + this.limitMs - Date.now();
    if (left > 0) this.checkIn(left);
    else this.onIdle();
  }
}
