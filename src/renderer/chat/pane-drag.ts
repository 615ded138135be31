import type { PointerEvent } from "react";
import { create } from "zustand";
import { withMoved } from "./layout";
import { changeLayout, usePanes } from "./pane-store";

/** The place that a dragged pane would take if it were let go. */
export const usePaneDrag = create<{ over?: number }>(() => ({}));

function positionAt(x: number): number {
  const panes = [...document.querySelectorAll(".pane")];
  return Math.max(
    0,
    panes.findLastIndex((pane) => pane.getBoundingClientRect().left <= x),
  );
}

/** Props for a pane's handle. It captures the pointer, because the system's drag and drop ends where a live view begins. */
export function dragHandle(target: string, position: number) {
  return {
    onPointerDown({ button, currentTarget, pointerId }: PointerEvent) {
      if (button === 0) currentTarget.setPointerCapture(pointerId);
    },
    onPointerMove({ clientX, currentTarget, pointerId }: PointerEvent) {
      if (!currentTarget.hasPointerCapture(pointerId)) return;
      const over = positionAt(clientX);
      usePaneDrag.setState({ over: over === position || !document.querySelector(".divider") ? undefined : over });
    },
    onPointerUp() {
      const { over } = usePaneDrag.getState();
      if (over !== undefined) changeLayout(withMoved(usePanes.getState(), target, over));
      usePaneDrag.setState({ over: undefined });
    },
    onLostPointerCapture: () => usePaneDrag.setState({ over: undefined }),
  };
}
