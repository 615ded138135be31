import type { BridgeError } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { notFound } from "../conversation/not-found";
import { ignorePageChanged } from "../panes/page-changed";

const everyMs = 300;
const lookedAt = new WeakMap<LivePage, number>();

/**
 * For a sent prompt that has no reply while nothing says that one is on its way. Has the page search by meaning, and
 * returns the error once it has gone quiet over something that can't be taken for the reply.
 */
export async function missingReply(
  page: LivePage,
  prompt: string,
  signal: AbortSignal,
): Promise<BridgeError | undefined> {
  if (Date.now() - (lookedAt.get(page) ?? 0) < everyMs || !page.signals.parsed) return undefined;
  lookedAt.set(page, Date.now());
  const patienceMs = Math.max(3000, page.config.timeouts.response_stability_ms * 2);
  try {
    const result = await page.pane.call("seekReply", { prompt, patienceMs }, signal);
    if (result !== "nothing") await page.refresh(signal);
    return result === "unclear" ? notFound(page, "message_blocks") : undefined;
  } catch (error) {
    return ignorePageChanged(error);
  }
}
