import { anyBanner } from "../../shared/meaning";
import type { Part, Selectors } from "../../shared/config";
import { messageOf } from "../../shared/errors";
import type { Chat } from "../sessions/chat";
import { announceFallbacks } from "../conversation/fallback-notice";
import type { SiteRecords } from "./site-records";

const answerWithinMs = 3000;

/** Has a chat learn from each exchange. `saved` is told when that has completed an added site's config. */
export function learnFromExchanges(chat: Chat, records: SiteRecords, saved: () => void): void {
  const { page } = chat;
  page.remember(records.memory(page.config));

  async function conclude(complete: boolean): Promise<void> {
    const { found, proved, memory, alertsAreTurns } = await page.pane.call(
      "lessons",
      { complete },
      AbortSignal.timeout(answerWithinMs),
    );
    if (!complete) return;
    const { config } = page;
    if (config.learning && found.message_blocks) {
      const banners = !alertsAreTurns && !config.selectors.error_indicator;
      const selectors = completed(config.selectors, {
        ...proved,
        ...found,
        ...(banners && { error_indicator: [anyBanner.selector] }),
      });
      records.write(config.name, selectors, {
        learning: undefined,
        ...(page.pane.inFrame && { in_frame: true }),
        ...(banners && { error_text: anyBanner.text }),
        ...(!found.send_button && !config.selectors.send_button?.length && { send_with: "enter" }),
      });
      saved();
    } else if (proved.done_marker) {
      records.write(config.name, proved);
      saved();
    }
    const { traits, selectors, added } = page.memory ?? {};
    if (JSON.stringify(memory) === JSON.stringify({ traits, selectors, added })) return;
    page.remember(memory);
    records.remember(config, memory);
  }

  chat.exchanges.afterEach(async (exchange, reply, { progress }) => {
    announceFallbacks(page, progress);
    if (!reply.sent || page.alive.aborted) return;
    const concluded = exchange.ended.then(({ kind }) =>
      chat.exchanges.latest === exchange ? conclude(kind === "complete") : undefined,
    );
    if (exchange.state.ending && (page.config.learning || page.memory?.added)) return concluded;
    concluded.catch((error: unknown) => page.log.debug(`Learning from the exchange failed: ${messageOf(error)}`));
  });
}

/** The composer of an empty chat may differ from a conversation's, so both selectors stay. */
function completed(known: Selectors, found: Selectors): Selectors {
  const entries = (Object.entries(found) as [Part, string[]][]).filter(([, list]) => list.length > 0);
  return Object.fromEntries(entries.map(([part, list]) => [part, [...new Set([...list, ...(known[part] ?? [])])]]));
}
