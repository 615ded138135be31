import type { PageConfig, Part, Selectors } from "../../shared/config";
import type { Candidate, Guesses, Memory } from "../../shared/page-calls/meaning";
import { queryAll } from "../dom";
import type { Scored } from "./scores";
import { uniqueSelector, type Query } from "./selector-for";

export const turnParts: Part[] = ["message_blocks", "user_blocks", "message_body", "ignore"];

/** The selectors that fallbacks have supplied, how sure they are, and the config that results. */
export class Findings {
  found: Selectors = {};
  guesses: Guesses = { scores: {}, candidates: {} };
  memory: Memory = { traits: {}, selectors: {} };

  constructor(
    public config: PageConfig,
    private readonly shadowRoots: Set<ShadowRoot>,
    private readonly onChange: () => void,
  ) {}

  readonly query: Query = (selector) => queryAll(document, selector, this.shadowRoots);

  get enabled(): boolean {
    return Boolean(this.config.fallbacks || this.config.learning);
  }

  /** The config with what has been found. Turns are replaced; a control's own selectors still come first. */
  get effective(): PageConfig {
    const selectors = { ...this.config.selectors };
    for (const [part, list] of Object.entries(this.found) as [Part, string[]][]) {
      const replaces = turnParts.includes(part) && part !== "ignore";
      selectors[part] = replaces ? list : [...(selectors[part] ?? []), ...list];
    }
    return { ...this.config, selectors };
  }

  describe(candidates: Scored[]): Candidate[] {
    return candidates
      .slice(0, 3)
      .map(({ element, score }) => ({ selector: uniqueSelector(element, this.query), score: Math.min(score, 1) }));
  }

  adopt(selectors: Selectors, part: Part, score: number): void {
    this.guesses.scores[part] = Math.min(score, 1);
    delete this.guesses.candidates[part];
    if (part === "message_blocks") this.guesses.turnsMissed = undefined;
    this.use({ ...this.found, ...selectors });
  }

  drop(parts: Part[]): void {
    for (const part of parts) delete this.guesses.scores[part];
    this.use(Object.fromEntries(Object.entries(this.found).filter(([part]) => !parts.includes(part as Part))));
  }

  use(found: Selectors): void {
    if (JSON.stringify(found) === JSON.stringify(this.found)) return;
    this.found = found;
    this.onChange();
  }
}
