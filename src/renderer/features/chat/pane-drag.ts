import type { PointerEvent } from "react";
import { createStore } from "../../kit/store";
import { withMoved } from "../../state/layout";
import { changeLayout, usePanes } from "../../state/pane-store";

/** The place that a dragged pane would take if it were let go. */
const [usePaneDrag, setDrag] = createStore<{ over?: number }>({});
export { usePaneDrag };

function positionAt(x: number): number {
  const panes = [...document.querySelectorAll(".pane")];
  return Math.max(
    0,
    panes.findLastIndex((pane) => pane.getBoundingClientRect().left <= x),
  );
}

/** Props for a pane's handle. It uses pointer capture, because HTML drag and drop stops over a pane's view. */
export function dragHandle(target: string, position: number) {
  return {
    onPointerDown({ button, currentTarget, pointerId }: PointerEvent) {
      if (button === 0) currentTarget.setPointerCapture(pointerId);
    },
    onPointerMove({ clientX, currentTarget, pointerId }: PointerEvent) {
      if (!currentTarget.hasPointerCapture(pointerId)) return;
      const over = positionAt(clientX);
      setDrag({ over: over === position || !document.querySelector(".divider") ? undefined : over });
    },
    onPointerUp() {
      const { over } = usePaneDrag.getState();
      if (over !== undefined) changeLayout(withMoved(usePanes.getState(), target, over));
      setDrag({ over: undefined });
    },
    onLostPointerCapture: () => setDrag({ over: undefined }),
  };
}
