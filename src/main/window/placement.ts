import { setTimeout as delay } from "node:timers/promises";
import type { BrowserWindow } from "electron";
import type { Rectangle } from "../../shared/window";
import type { Stage } from "../panes/embedded/stage";

const snapshotTimeoutMs = 400;

/** Lays panes over the slots that our page reports, and parks them while the window is hidden or minimised. */
export class Placement {
  private places: Record<string, Rectangle> = {};

  constructor(
    private readonly window: BrowserWindow,
    private readonly stage: Stage,
  ) {
    const apply = () => this.arrange(this.places);
    window.on("minimize", apply).on("restore", apply).on("hide", apply).on("show", apply);
  }

  arrange(places: Record<string, Rectangle>): void {
    const { window, stage } = this;
    if (window.isDestroyed()) return;
    const leaving = Object.keys(this.places).filter((target) => !places[target]);
    // A pane that is moved out of the window would keep the keyboard focus, so our page takes it first.
    if (window.isFocused() && leaving.some((target) => stage.view(target)?.webContents.isFocused())) {
      window.webContents.focus();
    }
    this.places = places;
    stage.arrange(window, window.isVisible() && !window.isMinimized() ? places : {});
  }

  /** Whether the person is looking at this pane, as far as we can tell. */
  isWatched(target: string): boolean {
    return target in this.places && this.window.isFocused() && !this.window.isMinimized();
  }

  /** A picture of each pane in view. One that is slow to paint is left out, so that it doesn't hold up a dialog. */
  async snapshots(): Promise<Record<string, string>> {
    const snapshots: Record<string, string> = {};
    const captures = Object.keys(this.places).map(async (target) => {
      const image = await this.stage.view(target)?.webContents.capturePage();
      if (image && !image.isEmpty())
        snapshots[target] = `data:image/jpeg;base64,${image.toJPEG(92).toString("base64")}`;
    });
    await Promise.race([Promise.allSettled(captures), delay(snapshotTimeoutMs)]);
    return snapshots;
  }
}
