import { abortable, eventually, neverAborts, within } from "../../node/deadline";
import { BridgeError, cancelled } from "../../shared/errors";
import { timings } from "../reply/timings";
import type { Exchange } from "./exchange";

/** Presses the site's Stop. Returns false if the reply has ended by itself, or the site shows no way to stop it. */
export function pressStop(exchange: Exchange, parent: AbortSignal, limitMs = timings.stopWhileBusy): Promise<boolean> {
  const { pane } = exchange.page;
  return within(limitMs, cancelled, parent, async (signal) => {
    const find = async () => exchange.signal.aborted || (await pane.call("find", "stop_button", signal))[0];
    const button = await eventually(timings.stopButton, signal, find);
    if (typeof button !== "object") return false;
    await pane.activate(button.ref, signal);
    await abortable(exchange.ended, signal);
    return true;
  }).catch(() => false);
}

/** Stops a site that is still retrying a prompt which we have reported as failed, so that the next one can be sent. */
export async function stopRetrying({ page }: Exchange): Promise<void> {
  await within(timings.stop, cancelled, neverAborts, async (signal) => {
    const [button] = await page.pane.call("find", "stop_button", signal);
    if (!button) return;
    await page.pane.activate(button.ref, signal);
    await page.until(Infinity, signal, () => !page.signals.spinner);
  }).catch(() => {});
}

/** Ends an exchange in progress, and returns whether it was this that ended it. */
export async function stopExchange(exchange: Exchange, signal: AbortSignal): Promise<boolean> {
  if (await pressStop(exchange, signal)) return true;
  if (exchange.state.ending) return false;
  exchange.tell({ type: "stop" });
  const { ending, watch } = exchange.state as Exchange["state"];
  if (ending) return true;
  // If the text has stopped and nothing more is on its way, the reply is about to end by itself.
  if (!watch?.seen.page.spinner && !watch?.stream.open) return false;
  throw new BridgeError(
    "no_stop_button",
    `${exchange.page.config.name} shows no Stop button. Set selectors.stop_button, or stop the reply in its pane.`,
  );
}
