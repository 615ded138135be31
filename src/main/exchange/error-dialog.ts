import { dialogWords } from "../conversation/refusal";
import { pageTimings } from "../conversation/timings";
import type { ExchangePane } from "./exchange-pane";

/**
 * Closes the dialog in which the site reported that our last prompt failed. Its caller has been told those words, and
 * it would shut out every later prompt. Escape presses none of its buttons, and any other dialog is left alone.
 */
export async function dismissErrorDialog({ page, exchanges }: ExchangePane, signal: AbortSignal): Promise<void> {
  const shown = dialogWords(page);
  const { watch, ending } = exchanges.latest?.state ?? {};
  if (shown === undefined || watch?.rules.origin !== "ours" || ending?.kind === "complete") return;
  if (!watch.seen.alarms.some(({ grave, words }) => grave && shown.includes(words))) return;
  await page.pane.press("Escape", signal);
  await page.until(pageTimings.dialogCloses, signal, () => dialogWords(page) === undefined);
}
