import type { Protocol } from "devtools-protocol";
import { eventually, neverAborts } from "../../node/deadline";
import { PageChanged } from "./injected-script";
import type { PageScript } from "./pane";
import { paneTimings } from "./timings";

type Mouse = (event: Protocol.Input.DispatchMouseEventRequest) => Promise<void>;

const tries = 3;

/** Presses an element exactly once: with the mouse if it holds still and is uncovered, otherwise by an event. */
export async function click(script: PageScript, mouse: Mouse, ref: number, signal: AbortSignal): Promise<void> {
  for (let left = tries; left > 0; left--) {
    const point = await steadyPoint(script, mouse, ref, signal);
    if (!point) break;
    const button = { ...point, button: "left", clickCount: 1 } as const;
    const press = () =>
      Promise.all([mouse({ type: "mousePressed", ...button }), mouse({ type: "mouseReleased", ...button })]);
    if (await guarded(script, press, ref, signal)) return;
  }
  await script.call("clickDirectly", ref, signal);
}

/** Presses a button or link as a keyboard user does. Returns false if it has not been pressed. */
export async function pressWithEnter(
  script: PageScript,
  enter: () => Promise<void>,
  ref: number,
  signal: AbortSignal,
): Promise<boolean> {
  return (await script.call("focusForEnter", ref, signal)) && guarded(script, enter, ref, signal);
}

/** Returns whether the press reached the element. If not, it has reached nothing. */
async function guarded(script: PageScript, press: () => Promise<unknown>, ref: number, signal: AbortSignal) {
  await script.call("guardClick", ref, signal);
  try {
    await press();
    return await script.call("clickLanded", undefined, neverAborts);
  } catch (error) {
    // A press that leaves the page has worked.
    if (error instanceof PageChanged) return true;
    throw error;
  }
}

/** A page that is still settling, or a pane that is being resized, would put something else under the mouse. */
function steadyPoint(script: PageScript, mouse: Mouse, ref: number, signal: AbortSignal) {
  return eventually(paneTimings.steadyPoint, signal, async () => {
    const first = await script.call("clickPoint", ref, signal);
    if (!first) return undefined;
    await mouse({ type: "mouseMoved", ...first });
    const second = await script.call("clickPoint", ref, signal);
    return first.x === second?.x && first.y === second.y && second;
  });
}
