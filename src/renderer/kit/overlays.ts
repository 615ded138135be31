import { useLayoutEffect } from "react";
import { createStore } from "./store";

/** How many dialogs and menus are open. Panes paint above our page, so they must be moved away while there is one. */
const [useOverlays, setOverlays] = createStore({ open: 0 });
export { useOverlays };

/** Counts the component as an overlay while `isOpen`. */
export function useOverlay(isOpen: boolean): void {
  useLayoutEffect(() => {
    if (!isOpen) return;
    setOverlays(({ open }) => ({ open: open + 1 }));
    return () => setOverlays(({ open }) => ({ open: open - 1 }));
  }, [isOpen]);
}
