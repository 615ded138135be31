import type { PageConfig, Part, Selectors } from "../../shared/config";
import type { Candidate as ReportedCandidate, Guesses, Memory } from "../../shared/page-calls/meaning";
import type { DetectorHost } from "./host";
import type { Candidate } from "./scoring";
import { uniqueSelector } from "./selector-for";

export const turnParts: Part[] = ["message_blocks", "user_blocks", "message_body", "ignore"];

/** The state of detection: the adopted selectors with their scores, the rejected candidates and the memory. */
export class Detections {
  private adopted: Selectors = {};
  private readonly scores: Guesses["scores"] = {};
  private rejected: Guesses["candidates"] = {};
  private turnsMissed?: boolean;
  private mayHaveTurns?: boolean;
  private remembered: Memory = { traits: {}, selectors: {} };

  constructor(
    private given: PageConfig,
    private readonly page: DetectorHost,
  ) {}

  /** The config as main gave it. */
  get config(): PageConfig {
    return this.given;
  }

  get enabled(): boolean {
    return Boolean(this.given.fallbacks || this.given.learning);
  }

  /** Whether the site came from `add`, so that its config is ours to complete. */
  get isAdded(): boolean {
    return this.enabled && Boolean(this.remembered.added);
  }

  get selectors(): Readonly<Selectors> {
    return this.adopted;
  }

  get memory(): Readonly<Memory> {
    return this.remembered;
  }

  get summary(): Guesses {
    const { turnsMissed, mayHaveTurns } = this;
    return { scores: { ...this.scores }, candidates: { ...this.rejected }, turnsMissed, mayHaveTurns };
  }

  /** The config with the adopted selectors. Those for turns replace the config's, and all others come after them. */
  get effectiveConfig(): PageConfig {
    const selectors = { ...this.given.selectors };
    for (const [part, list] of Object.entries(this.adopted) as [Part, string[]][]) {
      const replaces = turnParts.includes(part) && part !== "ignore";
      selectors[part] = replaces ? list : [...(selectors[part] ?? []), ...list];
    }
    return { ...this.given, selectors };
  }

  /** Takes a new config, and drops what was adopted for any part whose own selectors have changed. */
  configure(config: PageConfig): void {
    const differs = (part: Part) => String(config.selectors[part]) !== String(this.given.selectors[part]);
    const adopted = Object.keys(this.adopted) as Part[];
    const stale = [...adopted.filter(differs), ...(differs("message_blocks") ? turnParts : [])];
    this.given = config;
    this.remembered = config.memory ?? this.remembered;
    if (config.learning) this.remembered.added = true;
    this.rejected = {};
    this.drop(this.enabled ? stale : adopted);
  }

  /** Takes selectors into use. The score is reported under `part`. */
  adopt(selectors: Selectors, part: Part, score: number): void {
    this.scores[part] = Math.min(score, 1);
    delete this.rejected[part];
    if (part === "message_blocks") this.turnsMissed = undefined;
    this.amend(selectors);
  }

  /** Adds to the adopted selectors without changing a score. */
  amend(selectors: Selectors): void {
    this.use({ ...this.adopted, ...selectors });
  }

  drop(parts: Part[]): void {
    for (const part of parts) delete this.scores[part];
    this.use(Object.fromEntries(Object.entries(this.adopted).filter(([part]) => !parts.includes(part as Part))));
  }

  /** Keeps the best candidates of a search that adopted none, for main to show in its error. */
  reject(part: Part, candidates: (Candidate | ReportedCandidate)[]): void {
    this.rejected[part] = candidates
      .slice(0, 3)
      .map((candidate) =>
        "element" in candidate
          ? { selector: uniqueSelector(candidate.element, this.page.query), score: Math.min(candidate.score, 1) }
          : candidate,
      );
  }

  /** Records whether the page shows a conversation whose replies no selector matches, surely or possibly. */
  setTurnsMissed(missed: boolean, possibly: boolean): void {
    this.mayHaveTurns = possibly || undefined;
    this.turnsMissed = missed;
  }

  /** Clears `turnsMissed` once a selector matches a reply. */
  recheckTurnsMissed(): void {
    if (this.turnsMissed && this.page.turns().some(({ role, element }) => element && role === "assistant"))
      this.turnsMissed = undefined;
  }

  rememberTraits(part: Part, traits: string[] | undefined): void {
    if (traits) this.remembered.traits[part] = traits;
    else delete this.remembered.traits[part];
  }

  rememberTurnSelectors(): void {
    this.remembered.selectors = Object.fromEntries(
      turnParts.flatMap((part) => (this.adopted[part] ? [[part, this.adopted[part]]] : [])),
    );
  }

  private use(selectors: Selectors): void {
    if (JSON.stringify(selectors) === JSON.stringify(this.adopted)) return;
    this.adopted = selectors;
    this.page.onSelectorsChanged();
  }
}
