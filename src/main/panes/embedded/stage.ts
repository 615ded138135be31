import { BaseWindow, type Rectangle, type WebContentsView } from "electron";
import { Emitter } from "../../../node/emitter";

const firstBounds = { x: 0, y: 0, width: 1100, height: 800 };

/**
 * Decides which window holds each view. A view that is hidden, detached or covered stops rendering and drops input, so
 * one that is out of sight is parked, at its real size, in a window that is never shown.
 *
 * Wayland gives such a window no frames. There a view is parked in the main window instead, beyond its top left corner
 * but for one pixel, since Chromium gives a view that is wholly outside its window a size of 0×0.
 */
export class Stage {
  /** A target's view has been made. The window gives it a browser's manners here. */
  readonly added = new Emitter<{ target: string; view: WebContentsView }>();
  private readonly views = new Map<string, WebContentsView>();
  private readonly holders = new Map<WebContentsView, BaseWindow>();
  private readonly lots = new Map<WebContentsView, BaseWindow>();
  private shown?: { window: BaseWindow; places: Record<string, Rectangle> };

  constructor(readonly parking: "hidden_windows" | "main_window") {}

  view(target: string): WebContentsView | undefined {
    return this.views.get(target);
  }

  /** A view with no target is a second pane on some profile, which always stays out of sight. */
  add(view: WebContentsView, target?: string): void {
    view.setBounds(firstBounds);
    if (target) {
      this.views.set(target, view);
      this.added.emit({ target, view });
    }
    this.place(view, target);
  }

  remove(view: WebContentsView): void {
    for (const [target, other] of this.views) if (other === view) this.views.delete(target);
    this.detach(view);
    this.closeLot(view);
  }

  /** Shows these targets' views in the window, now or once they exist, and parks all others. */
  arrange(window: BaseWindow, places: Record<string, Rectangle>): void {
    this.shown = { window, places };
    const targets = new Map([...this.views].map(([target, view]) => [view, target]));
    for (const view of new Set(this.holders.keys())) this.place(view, targets.get(view));
  }

  private place(view: WebContentsView, target: string | undefined): void {
    const bounds = target === undefined ? undefined : this.shown?.places[target];
    const main = this.shown?.window.isDestroyed() ? undefined : this.shown?.window;
    const window = main && (bounds || this.parking === "main_window") ? main : this.lot(view);
    const { width, height } = view.getBounds();
    const corner = window === main ? { x: 1 - width, y: 1 - height } : { x: 0, y: 0 };
    view.setBounds(bounds ?? { ...corner, width, height });
    if (this.holders.get(view) === window) return;
    this.detach(view);
    window.contentView.addChildView(view);
    this.holders.set(view, window);
    if (window !== this.lots.get(view)) this.closeLot(view);
  }

  private detach(view: WebContentsView): void {
    const holder = this.holders.get(view);
    if (holder && !holder.isDestroyed()) holder.contentView.removeChildView(view);
    this.holders.delete(view);
  }

  // A lot for each view, because views in one window would cover each other.
  private lot(view: WebContentsView): BaseWindow {
    const lot =
      this.lots.get(view) ?? new BaseWindow({ ...firstBounds, show: false, focusable: false, skipTaskbar: true });
    this.lots.set(view, lot);
    return lot;
  }

  /** An empty lot would keep a frame buffer of its size. */
  private closeLot(view: WebContentsView): void {
    this.lots.get(view)?.destroy();
    this.lots.delete(view);
  }
}
