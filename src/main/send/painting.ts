import { BridgeError } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { ignorePageChanged } from "../panes/page-changed";
import { sendTimings } from "./timings";

/** A page that gets no frames from the desktop would take the prompt, and then show none of the reply or only a part. */
export async function requirePainting({ pane, config }: LivePage, signal: AbortSignal): Promise<void> {
  const paints = await pane.call("paintsWithin", sendTimings.frame, signal).catch(ignorePageChanged);
  if (paints !== false) return;
  throw new BridgeError(
    "not_ready",
    `The desktop is not drawing ${config.name}'s page, so a reply could not be read. Nothing was sent. Bring its window into view, then retry.`,
  );
}
