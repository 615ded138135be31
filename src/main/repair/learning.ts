import { anyBanner } from "../../shared/meaning";
import type { Part, Selectors } from "../../shared/config";
import { messageOf } from "../../shared/errors";
import type { Progress } from "../../shared/events";
import type { Chat } from "../sessions/chat";
import type { LivePage } from "../conversation/live-page";
import { fallbackNotice, fallbackParts } from "../conversation/fallback-notice";
import type { SiteRecords } from "./site-records";

const answerWithinMs = 3000;
const announced = new WeakMap<LivePage, Set<Part>>();

/** Warns the caller of each fallback that no caller has heard of since the pane opened. */
export function announceFallbacks(page: LivePage, progress: (update: Progress) => void): void {
  const told = announced.get(page) ?? new Set();
  const parts = fallbackParts(page.config, page.signals).filter((part) => !told.has(part));
  const message = fallbackNotice(page.config, page.signals, parts);
  if (!message) return;
  announced.set(page, new Set([...told, ...parts]));
  page.log.warn(message);
  progress({ type: "warning", message, target: page.config.name });
}

/** Has a chat learn from each exchange. `saved` is told when that has completed an added site's config. */
export function learnFromExchanges(chat: Chat, records: SiteRecords, saved: () => void): void {
  const { page } = chat;
  page.memory = records.memory(page.config);

  async function conclude(complete: boolean): Promise<void> {
    const { found, memory, alertsAreTurns } = await page.pane.call(
      "lessons",
      { complete },
      AbortSignal.timeout(answerWithinMs),
    );
    if (!complete) return;
    const { config } = page;
    if (config.learning && found.message_blocks) {
      const banners = !alertsAreTurns && !config.selectors.error_indicator;
      const selectors = completed(config.selectors, {
        ...found,
        ...(banners && { error_indicator: [anyBanner.selector] }),
      });
      records.write(config.name, selectors, {
        learning: undefined,
        ...(banners && { error_text: anyBanner.text }),
        ...(!found.send_button && !config.selectors.send_button?.length && { send_with: "enter" }),
      });
      saved();
    }
    const { traits, selectors } = page.memory ?? {};
    if (JSON.stringify(memory) === JSON.stringify({ traits, selectors })) return;
    records.remember(config, (page.memory = memory));
  }

  chat.afterExchange.push(async (reply, progress) => {
    announceFallbacks(page, progress);
    const { watch } = chat;
    if (!reply.sent || !watch || page.alive.signal.aborted) return;
    const concluded = watch.outcome.then(({ kind }) =>
      chat.watch === watch ? conclude(kind === "complete") : undefined,
    );
    if (watch.ended && page.config.learning) return concluded;
    concluded.catch((error: unknown) => page.log.debug(`Learning from the exchange failed: ${messageOf(error)}`));
  });
}

/** The composer of an empty chat may differ from a conversation's, so both selectors stay. */
function completed(known: Selectors, found: Selectors): Selectors {
  const entries = (Object.entries(found) as [Part, string[]][]).filter(([, list]) => list.length > 0);
  return Object.fromEntries(entries.map(([part, list]) => [part, [...new Set([...list, ...(known[part] ?? [])])]]));
}
