import { useLayoutEffect, useRef } from "react";
import type { Rectangle } from "../../shared/window";
import { useOverlays } from "../kit/overlays";
import { createStore } from "../kit/store";
import { windowCall } from "./bridge";
import { restorePaneFocus } from "./keyboard";
import { usePanes } from "./pane-store";
import { reportFailure } from "./status-store";

/** A picture of each pane, shown in its place while a dialog or a menu is open. */
const [useSnapshots, setSnapshots] = createStore<Record<string, string | undefined>>({});
export { useSnapshots };

const slots = new Map<string, HTMLElement>();
const resizes = new ResizeObserver(arrange);
// A view takes a few frames to paint after it is put back, and the snapshot fills that gap.
const snapshotLingersMs = 300;
let parked = false;
let lastSent = "";
const hasOverlay = () => useOverlays.getState().open > 0;

function arrange(): void {
  const places: Record<string, Rectangle> = {};
  for (const [target, slot] of parked ? [] : slots) {
    const box = slot.getBoundingClientRect();
    const [x, y] = [Math.round(box.left), Math.round(box.top)];
    const [width, height] = [Math.round(box.right) - x, Math.round(box.bottom) - y];
    if (width > 0 && height > 0) places[target] = { x, y, width, height };
  }
  if (lastSent === JSON.stringify(places)) return;
  lastSent = JSON.stringify(places);
  reportFailure(windowCall("arrange", places));
}

/** A ref for the element that a target's live view is laid over, for as long as `shown`. */
export function usePaneSlot(target: string, shown: boolean) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const slot = ref.current;
    if (!slot || !shown) return;
    slots.set(target, slot);
    resizes.observe(slot);
    return () => {
      slots.delete(target);
      resizes.unobserve(slot);
      queueMicrotask(arrange);
    };
  }, [target, shown]);
  // Reordering moves a slot without resizing it.
  useLayoutEffect(() => queueMicrotask(arrange));
  return ref;
}

async function park(): Promise<void> {
  const snapshots = await windowCall("snapshots");
  await Promise.allSettled(Object.values(snapshots).map((src) => Object.assign(new Image(), { src }).decode()));
  if (!hasOverlay()) return;
  setSnapshots(snapshots, true);
  parked = true;
  setTimeout(arrange);
}

function unpark(): void {
  if (hasOverlay()) return;
  parked = false;
  arrange();
  restorePaneFocus((target) => !hasOverlay() && slots.has(target) && usePanes.getState().focused === target);
  setTimeout(() => !hasOverlay() && setSnapshots({}, true), snapshotLingersMs);
}

/** Swaps the panes for snapshots while a dialog or a menu is open. The panes keep running meanwhile. */
export function followOverlays(): void {
  useOverlays.subscribe(({ open }, before) => {
    if (open > 0 && before.open === 0 && !parked) reportFailure(park());
    // Deferred, because the panes would flash between one dialog and the next that it opens.
    if (open === 0) queueMicrotask(unpark);
  });
}
