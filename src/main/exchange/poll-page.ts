import type { Clock } from "../../node/clock";
import type { LivePage } from "../conversation/live-page";
import { notFound } from "../conversation/not-found";
import { ignorePageChanged } from "../panes/page-changed";
import { isMounted } from "../reply/observation";
import type { ExchangeEvent, ExchangeState } from "../reply/state";
import { timings } from "../reply/timings";
import type { Outgoing } from "../send/outgoing";

interface Followed {
  page: LivePage;
  clock: Clock;
  signal: AbortSignal;
  state: Readonly<ExchangeState>;
  tell(event: ExchangeEvent): void;
  lookInFrames(): Promise<void>;
}

/**
 * Asks the page for what it doesn't report by itself, until the exchange ends: changes that come with no mutation, the
 * composer after Send, a reply that no selector matches, and a reply that has scrolled out of a virtual list.
 */
export async function pollPage(exchange: Followed, outgoing: Outgoing | undefined): Promise<void> {
  const { page, clock, signal } = exchange;
  let searchedAt = -Infinity;
  let lookedAt = -Infinity;
  while (!signal.aborted) {
    if (!(await page.nextChange(timings.sample, signal))) await page.refresh(signal);
    const { phase, watch } = exchange.state;
    if (!watch || watch.awaiting === "withdraw") continue;
    const { seen, stream, rules, pressedAt } = watch;
    if (outgoing && pressedAt !== undefined && exchange.state.delivery !== "yes")
      exchange.tell({ type: "composer", composer: await outgoing.composerState(signal) });

    if (!page.signals.spinner && clock.now() - lookedAt >= timings.lookInFrames) {
      lookedAt = clock.now();
      await exchange.lookInFrames();
    }

    const explained = seen.alarms.some(({ grave }) => grave) || seen.turnNoticeAt !== undefined;
    const unexplained = !explained && seen.reply.length === 0 && !seen.page.spinner && !stream.open && seen.page.parsed;
    if (phase === "sent" && unexplained && rules.prompt && clock.now() - searchedAt >= timings.searchForReply) {
      searchedAt = clock.now();
      await searchForReply(page, rules.prompt, signal).catch(ignorePageChanged);
    }
    if (!isMounted(seen) && clock.now() - seen.presentAt > timings.scrollBack)
      await page.pane.call("scrollThread", 0, signal).catch(ignorePageChanged);
  }
}

/** Has the page look for a reply by meaning. Throws once it has gone quiet over something that can't be the reply. */
async function searchForReply(page: LivePage, prompt: string, signal: AbortSignal): Promise<void> {
  const patienceMs = Math.max(timings.searchPatience, page.config.timeouts.response_stability_ms * 2);
  const result = await page.pane.call("seekReply", { prompt, patienceMs }, signal);
  if (result !== "nothing") await page.refresh(signal);
  if (result === "unclear") throw notFound(page, "message_blocks");
}
