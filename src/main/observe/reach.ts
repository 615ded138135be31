import { abortable, eventually } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { Locator } from "../../shared/methods/observe";
import type { Obstacle, Point } from "../../shared/page-calls/observe";
import { lineOf } from "../../shared/snapshot-lines";
import { retryIfPageChanged, ignorePageChanged } from "../panes/page-changed";
import type { Pane } from "../panes/pane";
import { documentsOf } from "./documents";
import { ambiguous, findAll, missing, single, type Found } from "./query";
import { observeTimings } from "./timings";

/** Waits until one element fits the locator and `attempt` meets no obstacle with it. */
export async function reach(
  pane: Pane,
  locator: Locator,
  ms: number,
  signal: AbortSignal,
  attempt: (found: Found) => Promise<Obstacle | undefined> | Obstacle | undefined,
): Promise<Found> {
  const patientUntil = Date.now() + Math.min(ms, observeTimings.fullFit);
  let seen: { found: Found[]; obstacle?: string } = { found: [] };
  const tryOnce = async () => {
    const patient = Date.now() < patientUntil;
    const documents = await documentsOf(pane, signal);
    seen = { found: await findAll(documents, locator, signal) };
    const one = single(seen.found);
    if (!one && locator.ref) throw await missing(documents, locator, signal);
    if (!one || (one.partial && patient)) return undefined;
    seen.obstacle = (await attempt(one))?.obstacle;
    return seen.obstacle === undefined && one;
  };
  const reached = await eventually(ms, signal, () => tryOnce().catch(ignorePageChanged));
  if (reached) return reached;

  const one = single(seen.found);
  if (one) {
    const { role, name, ref } = one.element;
    const message = `${lineOf({ role, name, ref }, 60)} ${seen.obstacle ?? "keeps changing"}. Check it with \`observe\`.`;
    throw new BridgeError("E004", message, { candidates: [one.element] });
  }
  if (seen.found.length > 0) throw ambiguous(locator, seen.found);
  throw await retryIfPageChanged(signal, async () => missing(await documentsOf(pane, signal), locator, signal));
}

/** The element's point in the pane, checked at each frame on the way out. */
async function aim({ document, element }: Found, reveal: boolean, signal: AbortSignal): Promise<Point | Obstacle> {
  let point = await document.script.call("aimAt", { ref: element.ref, reveal }, signal);
  for (let { parent } = document; parent && !("obstacle" in point); parent = parent.document.parent)
    point = await parent.document.script.call("aimAt", { ref: parent.ref, inner: point }, signal);
  return point;
}

/** Clicks with the mouse, once the element stands still under it. */
export async function clickOn(pane: Pane, found: Found, signal: AbortSignal): Promise<Obstacle | undefined> {
  const { session } = pane.page;
  let first = await aim(found, false, signal);
  if ("obstacle" in first && found.document.parent) first = await aim(found, true, signal);
  if ("obstacle" in first) return first;
  // Chromium routes mouse events into iframes by the last frame that it painted, which lags behind a scroll.
  if (found.document.parent) await pane.call("nextPaint", undefined, signal);
  await abortable(session.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...first }), signal);
  await found.document.script.call("nextPaint", undefined, signal);
  const point = await aim(found, false, signal);
  if ("obstacle" in point) return point;
  if (Math.hypot(point.x - first.x, point.y - first.y) > 1) return { obstacle: "keeps moving" };

  signal.throwIfAborted();
  const events = (["mousePressed", "mouseReleased"] as const).map((type) =>
    session.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 }),
  );
  await abortable(Promise.all(events), signal);
  return undefined;
}
