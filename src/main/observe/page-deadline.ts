import { within } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { Chat } from "../sessions/chat";

/** Runs work with a deadline. A dialog stops the page's scripts and ours, so it ends the work at once. */
export async function withPageDeadline<Value>(
  { page }: Chat,
  ms: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const blocked = new AbortController();
  const block = (dialog: string | undefined) => {
    if (dialog === undefined) return;
    blocked.abort(new BridgeError("E002", "The page is showing a dialog. Answer it in the pane to go on.", { dialog }));
  };
  block(page.dialog);
  const stopListening = page.pane.events.on((event) => event.type === "dialog" && block(event.message));
  const late = () => new BridgeError("E002", "The page doesn't answer. Wait for it or reload it, then retry.");
  try {
    return await page.pane.engaged(() => within(ms, late, AbortSignal.any([signal, blocked.signal]), work));
  } finally {
    stopListening();
  }
}
