import { eventually } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { LivePage } from "./live-page";
import { notFound } from "./not-found";
import { refusal } from "./reply";

/** Finds the way to send what the composer holds, and returns the function that does it. */
export async function sendControl(
  page: LivePage,
  uploading: boolean,
  signal: AbortSignal,
): Promise<() => Promise<void>> {
  const find = async () => (await page.pane.call("find", "send_button", signal))[0];
  if (!(await eventually(3000, signal, find))) throw notFound(page, "send_button");
  const patience = uploading ? page.config.timeouts.file_upload * 1000 : 5000;
  const ref = await eventually(patience, signal, () => find().then((button) => button?.enabled && button.ref));
  if (ref) return () => page.pane.click(ref, page.alive.signal);
  const [banner] = page.signals.errors;
  if (banner) throw refusal(page.config.name, banner);
  throw new BridgeError(
    uploading ? "E009" : "E004",
    `${page.config.name}'s Send button stayed disabled. Nothing was sent. Look at its pane: the prompt may be too long, or a file still uploading.`,
  );
}
