import { eventually } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { notFound } from "../conversation/not-found";
import { coveringDialog, refusal } from "../conversation/refusal";
import { sendTimings } from "./timings";

/** Finds the way to send what the composer holds, and returns the function that does it. */
export async function sendControl(
  page: LivePage,
  uploading: boolean,
  signal: AbortSignal,
): Promise<() => Promise<void>> {
  const find = async () => (await page.pane.call("find", "send_button", signal))[0];
  const { send_with, learning, selectors } = page.config;
  const enter = async () => {
    const { pane, alive } = page;
    const read = async () => (await pane.call("composer", undefined, alive))?.text;
    const [prompt, since] = [await read(), Date.now()];
    await pane.call("selectInComposer", "end", alive);
    await pane.press("Enter", alive);
    const taken = async () =>
      (await read())?.trim() !== prompt?.trim() || pane.requests.since(since).length > 0 || page.signals.spinner;
    if (await eventually(sendTimings.enter, alive, taken)) return;
    // An unchanged composer may belong to a slow site. Only a new line proves that Enter sent nothing.
    if ((await read()) === prompt) return;
    await pane.press("Backspace", alive);
    const found = learning && (await read()) === prompt && (await pane.call("seekSend", { enterFailed: true }, alive));
    const button = found && (await find());
    if (button) await pane.activate(button.ref, alive);
  };
  if (send_with === "enter") return enter;
  // A control that was detected for the last prompt may be another one by now, so it is detected afresh.
  const configured = selectors.send_button?.length && page.signals.guesses?.scores.send_button === undefined;
  const seek = async () => (await page.pane.call("seekSend", { enterFailed: false }, signal)) || (await find());
  if (
    !(configured && (await eventually(sendTimings.configuredSend, signal, find))) &&
    !(await eventually(sendTimings.anySend, signal, seek))
  ) {
    // Enter presses no control, so it can't press a wrong one.
    if (learning) return enter;
    await page.refresh(signal);
    throw coveringDialog(page) ?? notFound(page, "send_button");
  }
  const patience = uploading ? page.config.timeouts.file_upload * 1000 : sendTimings.sendEnabled;
  const ref = await eventually(patience, signal, () => find().then((button) => button?.enabled && button.ref));
  if (ref) return () => page.pane.activate(ref, page.alive);
  const dialog = coveringDialog(page);
  if (dialog) throw dialog;
  const [banner] = page.signals.errors;
  if (banner) throw refusal(page.config.name, banner);
  throw new BridgeError(
    uploading ? "E009" : "send_disabled",
    `${page.config.name}'s Send button stayed disabled. Nothing was sent. Look at its pane: the prompt may be too long, or a file still uploading.`,
  );
}
