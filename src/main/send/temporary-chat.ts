import { eventually } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { arrive, load } from "../conversation/navigation";
import { notFound } from "../conversation/not-found";
import { notTaken } from "./menu";
import { sendTimings } from "./timings";

/** A switch alone is not enough: the config must also say how the page shows that it worked. */
export function offersTemporaryChat({ config: { selectors, temporary_url } }: LivePage): boolean {
  return Boolean(selectors.temporary_toggle?.length && (temporary_url ?? selectors.temporary_chat?.length));
}

/** Throws E014 before the pane is taken anywhere, if the prompt couldn't have a temporary chat. */
export function requireTemporaryOffer(page: LivePage): void {
  if (page.transcript.temporary || offersTemporaryChat(page)) return;
  throw new BridgeError(
    "E014",
    `${page.config.name} doesn't offer a temporary chat. Nothing was sent. If the site has one, set selectors.temporary_toggle, and selectors.temporary_chat or temporary_url.`,
  );
}

/** Makes the pane's empty chat a temporary one, and checks that the page shows that. */
export async function enterTemporaryChat(page: LivePage, signal: AbortSignal): Promise<void> {
  if (page.transcript.siteId ?? page.transcript.hasPrompts)
    throw new BridgeError(
      "E014",
      `This conversation on ${page.config.name} is not a temporary one, and can't become one. Nothing was sent. Add --new.`,
    );
  const toggle = await eventually(sendTimings.menuOpens, signal, async () =>
    (await page.pane.call("find", "temporary_toggle", signal)).at(0),
  );
  if (!toggle) throw notFound(page, "temporary_toggle");
  await page.pane.click(toggle.ref, signal);
  if (!(await page.until(sendTimings.menuOpens, signal, () => page.transcript.temporary)))
    throw await notTaken(page, "start a temporary chat", signal);
  await arrive(page, "here", signal);
}

/** Makes the pane's empty chat an ordinary one, on a site where New chat keeps the temporary mode. */
export async function leaveTemporaryChat(page: LivePage, signal: AbortSignal): Promise<void> {
  const left = () => page.until(sendTimings.choiceShows, signal, () => !page.transcript.temporary);
  const [toggle] = await page.pane.call("find", "temporary_toggle", signal);
  if (toggle) await page.pane.click(toggle.ref, signal);
  if (!toggle || !(await left())) await load(page, { url: page.config.base_url }, signal);
  await arrive(page, "here", signal);
  if (page.transcript.temporary) throw await notTaken(page, "leave its temporary chat", signal);
}
