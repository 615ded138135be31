import type { LivePage } from "../conversation/live-page";
import { ignorePageChanged } from "../panes/page-changed";
import { sendTimings } from "./timings";

/** Whether the person has pressed a key in the page within the last moments. */
export async function isPersonTyping(page: LivePage, signal: AbortSignal): Promise<boolean> {
  if (!page.signals.parsed || page.alive.aborted) return false;
  await page.refresh(signal);
  if (page.unattended) return false;
  const since = await page.pane.call("sinceLastKey", undefined, signal).catch(ignorePageChanged);
  return since !== undefined && since < sendTimings.typingPause;
}

/** A draft with the keys that were held back typed at its end. */
export function withKeys(draft: string, keys: string): string {
  let text = draft;
  for (const key of keys) text = key === "\b" ? text.replace(/.$/su, "") : text + key;
  return text;
}
