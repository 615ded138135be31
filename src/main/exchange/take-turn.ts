import { abortable, sleep } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { BridgeError } from "../../shared/errors";
import { timings } from "../reply/timings";
import { isPersonTyping } from "../send/person-keys";
import type { Exchange } from "./exchange";
import type { ExchangePane } from "./exchange-pane";

/**
 * Waits until the pane can take a prompt. One that was sent into a reply in progress would stop it or be dropped, and
 * one that was entered while the person types would take their place in the composer.
 */
export async function awaitQuietPane(pane: ExchangePane, exchange: Exchange, until: number, caller: Caller) {
  const { page, exchanges } = pane;
  const { name } = page.config;
  const { signal, progress } = caller;
  exchange.tell({ type: "waiting", until });
  for (let told = false; ; told = true) {
    for (let earlier; (earlier = exchanges.inProgress);) {
      earlier.tell({ type: "pane_wanted", until });
      exchange.waitFor(earlier.jobId === undefined ? "reply" : { jobId: earlier.jobId });
      await abortable(earlier.ended, signal);
    }
    await abortable(exchanges.settled, signal);
    if (!(await isPersonTyping(page, signal))) break;
    exchange.waitFor("person");
    const message = `Waiting while you are typing in ${name}'s pane. --session gives a script a pane of its own.`;
    if (!told) progress({ type: "warning", target: name, message });
    await sleep(timings.sample, signal);
  }
  exchange.tell({ type: "pane_free" });
}

/** Waits out the pause that follows a usage limit on any of the target's panes, or throws E011 at the deadline. */
export async function awaitUsageLimit({ page }: ExchangePane, until: number, { signal, progress }: Caller) {
  const { name } = page.config;
  for (let pause, told = false; (pause = page.limit.pauseAt(Date.now())); told = true) {
    const { words } = pause;
    const limited = `${name} is paused after a usage limit: "${words}"`;
    if (Date.now() >= until)
      throw new BridgeError("E011", `${limited} Nothing was sent. Retry when the site allows it.`, {
        words,
        limit: true,
      });
    const seconds = Math.ceil((pause.until - Date.now()) / 1000);
    if (!told) progress({ type: "warning", target: name, message: `${limited} Trying in ${seconds} s.` });
    await sleep(timings.sample, signal);
  }
}
