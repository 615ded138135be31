import type { Part, Selectors } from "../../../shared/config";
import type { SelectorReport } from "../../../shared/methods/diagnostics";
import type { LivePage } from "../../conversation/live-page";
import type { Exchange } from "../../exchange/exchange";
import { examineSelectors } from "../selector-reports";
import { failed, passed, type Outcome } from "./trial";

/**
 * Finds the selectors that have gone stale. A fallback or the reply's stream can keep every ability working without
 * them, so the abilities alone would not tell.
 */
export class SelectorTrial {
  /** The selectors that fallbacks found for stale parts. */
  readonly fixes: Selectors = {};
  private readonly stale = new Set<string>();
  private readonly matched = new Set<string>();
  private readonly replies: Exchange[] = [];

  constructor(private readonly page: LivePage) {}

  /** Looks at the page as it is now. Some parts show only with a draft, and others only after a reply. */
  async look(signal: AbortSignal): Promise<void> {
    if (this.page.config.learning) return;
    const { reports, fixes } = await examineSelectors(this.page, signal);
    const isStale = ({ state }: SelectorReport) => state === "fallback" || state === "missing";
    for (const { part, matches } of reports) if (matches > 0) this.matched.add(part);
    for (const { part, selectors } of reports.filter(isStale)) {
      const fix = fixes[part as Part];
      if (selectors.length > 0) this.stale.add(part);
      if (fix) this.fixes[part as Part] = fix;
    }
  }

  noteReply(exchange: Exchange): void {
    if (exchange.state.ending?.kind === "complete") this.replies.push(exchange);
  }

  get outcome(): Outcome {
    const seen = this.replies.flatMap(({ state }) => state.watch?.seen ?? []);
    const neverShown = {
      done_marker: seen.length > 0 && seen.every(({ doneAt }) => doneAt === undefined),
      // A reply that came in one piece may have had no time to show one.
      spinner: seen.some(({ gaps }) => gaps.length > 2) && !seen.some(({ sawSpinner }) => sawSpinner),
    };
    const unseen = (["done_marker", "spinner"] as const).filter(
      (part) => neverShown[part] && this.page.config.selectors[part]?.length && !this.matched.has(part),
    );
    const parts = [...new Set([...this.stale, ...unseen])];
    if (parts.length === 0) return passed("None that was needed has gone stale.");
    const described = parts.map((part) => (part in this.fixes ? `${part} (a fallback stood in)` : part));
    return failed(`These no longer match: ${described.join(", ")}.`, ...parts);
  }
}
