import type { Stage } from "../panes/embedded/stage";
import type { WindowHandlers } from "./ipc";
import type { WindowState } from "./window-state";

const zoomSteps = [0.5, 0.67, 0.75, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];

/** The window's calls that work on one pane's view. */
export function paneCalls(
  stage: Stage,
  state: WindowState,
): Pick<WindowHandlers, "zoom" | "find" | "focusPane" | "lastUrl"> {
  const contentsOf = (target: string) => stage.view(target)?.webContents;
  return {
    zoom({ target, step }) {
      const now = state.current.zoom[target] ?? 1;
      const next = step > 0 ? zoomSteps.find((factor) => factor > now) : zoomSteps.findLast((factor) => factor < now);
      const factor = step === 0 ? 1 : (next ?? now);
      state.update({ zoom: { ...state.current.zoom, [target]: factor } });
      contentsOf(target)?.setZoomFactor(factor);
      return factor;
    },
    find({ target, text, step }) {
      // Despite its name, `findNext` is true for a new search.
      if (text) contentsOf(target)?.findInPage(text, { forward: step >= 0, findNext: step === 0 });
      else contentsOf(target)?.stopFindInPage("clearSelection");
    },
    focusPane: (target) => contentsOf(target)?.focus(),
    lastUrl: (target) => state.current.urls[target],
  };
}
