import { useLayoutEffect, useRef } from "react";
import { create } from "zustand";
import type { Rectangle } from "../../shared/window";
import { windowCall } from "../bridge";
import { attempt } from "../shell/shell-store";
import { returnKeyboard } from "./keyboard";
import { usePanes } from "./pane-store";

/** A picture of each pane, which stands in for it while something of ours lies on top. */
export const useStills = create<Record<string, string | undefined>>(() => ({}));

const slots = new Map<string, HTMLElement>();
const resizes = new ResizeObserver(arrange);
const stillLingersMs = 300;
let covers = 0;
let parked = false;
let sent = "";

function arrange(): void {
  const places: Record<string, Rectangle> = {};
  for (const [target, slot] of parked ? [] : slots) {
    const box = slot.getBoundingClientRect();
    const [x, y] = [Math.round(box.left), Math.round(box.top)];
    const [width, height] = [Math.round(box.right) - x, Math.round(box.bottom) - y];
    if (width > 0 && height > 0) places[target] = { x, y, width, height };
  }
  if (sent === JSON.stringify(places)) return;
  sent = JSON.stringify(places);
  attempt(windowCall("arrange", places));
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
  const stills = await windowCall("stills");
  await Promise.allSettled(Object.values(stills).map((src) => Object.assign(new Image(), { src }).decode()));
  if (covers === 0) return;
  useStills.setState(stills, true);
  parked = true;
  setTimeout(arrange);
}

function unpark(): void {
  if (covers > 0) return;
  parked = false;
  arrange();
  returnKeyboard((target) => covers === 0 && slots.has(target) && usePanes.getState().focused === target);
  setTimeout(() => covers === 0 && useStills.setState({}, true), stillLingersMs);
}

/** Panes paint above the page, so they step aside while this is true. They keep running meanwhile. */
export function useCoverPanes(covering: boolean): void {
  useLayoutEffect(() => {
    if (!covering) return;
    if (covers++ === 0 && !parked) attempt(park());
    return () => {
      covers--;
      // One dialog often leads straight to another.
      queueMicrotask(unpark);
    };
  }, [covering]);
}
