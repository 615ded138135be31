import { eventually } from "../../node/deadline";
import { parts, type Part, type Selectors } from "../../shared/config";
import type { SelectorReport } from "../../shared/methods/diagnostics";
import type { LivePage } from "../conversation/live-page";

export const drawnWithinMs = 5000;

/** The state of each selector on the page as it is now, and the selectors that would mend those found by fallback. */
export async function examineSelectors(
  page: LivePage,
  signal: AbortSignal,
): Promise<{ reports: SelectorReport[]; fixes: Selectors }> {
  const examine = async () => {
    await page.refresh(signal);
    const { matches, found, guesses, hasPrompts, hasDraft } = await page.pane.call("examine", parts, signal);
    const { selectors, send_with, learning } = page.config;
    const expected: Partial<Record<Part, boolean>> = {
      input_box: true,
      // Many sites show Send only once there is text.
      send_button: hasDraft && send_with === "button" && !learning,
      message_blocks:
        !learning &&
        (page.transcript.siteId !== undefined ||
          page.transcript.turns.length > 0 ||
          Boolean(guesses.candidates.message_blocks?.length)),
      user_blocks: hasPrompts,
    };
    const fixes: Selectors = { ...found };
    if (!selectors.user_blocks?.length && !found.message_blocks) delete fixes.user_blocks;
    // A config may do without these, so having found one is no fault of it.
    for (const part of ["spinner", "stop_button"] as const) if (!selectors[part]?.length) delete fixes[part];
    const reports = parts
      .filter((part) => selectors[part]?.length || fixes[part]?.length)
      .map((part): SelectorReport => {
        const common = { part, selectors: selectors[part] ?? [], matches: matches[part] ?? 0, candidates: [] };
        const fix = fixes[part]?.join(", ");
        const { scores } = guesses;
        const score = scores[part] ?? (part === "stop_button" ? scores.spinner : scores.message_blocks) ?? 0.8;
        if (fix && !common.selectors.includes(fix)) return { ...common, state: "fallback", score, fix };
        if (common.matches > 0) return { ...common, state: "matching", score: 1 };
        if (!expected[part] && !page.signals.invalid.includes(part)) return { ...common, state: "not_expected" };
        const candidates = guesses.candidates[part] ?? [];
        return { ...common, state: "missing", score: candidates[0]?.score ?? 0, candidates };
      });
    return { reports, fixes };
  };
  let result = await examine();
  const drawn = () => result.reports.every(({ state }) => state !== "missing");
  const left = page.loadedAt + drawnWithinMs - Date.now();
  if (!drawn() && left > 0) await eventually(left, signal, async () => (result = await examine()) && drawn());
  return result;
}
