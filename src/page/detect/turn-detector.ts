import type { Selectors } from "../../shared/config";
import { isRendered } from "../dom/layout";
import { contains, pageOrder } from "../dom/tree";
import { turnParts, type Detections } from "./detections";
import { isAlert, type ExchangeObserver, type ObservedExchange, type ReplyCandidate } from "./exchange-observer";
import type { DetectorHost } from "./host";
import { hasRowsOfText, idleTurns } from "./idle-turns";
import { winner, type Candidate } from "./scoring";
import { turnSelectors } from "./turn-selectors";
import { thresholds } from "./weights";

/** How long a reply that did not stream has to stay unchanged before it is adopted. */
const settleMs = 600;

export type ReplySearch = "found" | "unclear" | "nothing";

/** Detects the turns where a config's selectors miss them, from an exchange if one is running. */
export class TurnDetector {
  /** How many replies the config's selectors matched when they were overridden. More means that they work again. */
  private matchesWhenOverridden = 0;
  /** For each exchange that gave selectors, the reply's length when they were last generated. */
  private readonly generatedAt = new WeakMap<ExchangeObserver, number>();
  private echoIsAlert = false;

  constructor(
    private readonly page: DetectorHost,
    private readonly detections: Detections,
  ) {}

  /** The site gives its turns `role=alert`, so that role does not mark an error. */
  get alertsAreTurns(): boolean {
    return this.echoIsAlert;
  }

  /** Goes back to the config's selectors if they have matched a new reply. */
  dropIfConfigWorks(): void {
    if (this.detections.selectors.message_blocks && this.configMatches() > this.matchesWhenOverridden)
      this.detections.drop(turnParts);
  }

  detectIdle(): void {
    const { detected, candidates, missed } = idleTurns(this.page, this.page.query, this.detections.memory.selectors);
    this.detections.setTurnsMissed(missed, Boolean(this.detections.config.learning) && hasRowsOfText(this.page));
    this.detections.reject("message_blocks", candidates);
    if (detected && this.detections.enabled) this.override(detected.selectors, detected.score);
  }

  /** Adopts a reply as soon as it is seen to stream, on a page where the selectors match no turn. */
  update(exchange: ExchangeObserver): void {
    if (!this.generatedAt.has(exchange) && this.selectorsMatch()) return;
    const observed = exchange.locate(this.page.composer());
    if (!observed) return;
    this.echoIsAlert = isAlert(observed.echo);
    if (observed.replies.some((reply) => isStreamingReply(reply) && !this.isTurn(reply)))
      this.adopt(exchange, observed);
    else this.detectCaptions(exchange, observed);
  }

  /** Searches for a reply that no selector has matched. Nothing is `unclear` until it has been quiet for `patienceMs`. */
  detectReply(exchange: ExchangeObserver, patienceMs: number): ReplySearch {
    const observed = exchange.locate(this.page.composer());
    const replies = observed?.replies ?? [];
    if (replies.some((reply) => this.isTurn(reply))) {
      // An old turn below our prompt means that the site puts the newest first, and the thread could not be reordered.
      const last = this.page.turns().at(-1)?.element;
      const reversed = last && observed && !exchange.addedAt(last) && pageOrder(observed.echo, last) < 0;
      return reversed && exchange.quietMs >= patienceMs ? "unclear" : "nothing";
    }
    const selectorsMatch = this.selectorsMatch();
    const threshold = selectorsMatch ? thresholds.overrideSelectors : thresholds.adopt;
    const [best] = replies;
    const settled = exchange.quietMs >= (selectorsMatch ? patienceMs : settleMs);
    const convincing = best && best.score >= threshold && (best.streamed || settled);
    if (observed && convincing && this.detections.enabled && this.adopt(exchange, observed)) return "found";
    if (exchange.quietMs < patienceMs) return "nothing";
    const unmatched = selectorsMatch ? best?.streamed : best !== undefined || (!observed && exchange.hasText());
    if (unmatched) this.detections.reject("message_blocks", replies);
    return unmatched ? "unclear" : "nothing";
  }

  /** A caption is told from the reply's text by being shorter, so this is retried each time the reply grows by half. */
  private detectCaptions(exchange: ExchangeObserver, { echo, replies: [best] }: ObservedExchange): void {
    if (!best || best.element.textContent.length < (this.generatedAt.get(exchange) ?? Infinity) * 1.5) return;
    this.generatedAt.set(exchange, best.element.textContent.length);
    const { message_blocks, ignore } = this.selectorsFor(echo, [best]) ?? {};
    if (ignore && String(message_blocks) === String(this.detections.selectors.message_blocks))
      this.detections.amend({ ignore });
  }

  private adopt(exchange: ExchangeObserver, { echo, replies: [best, ...rest] }: ObservedExchange): boolean {
    if (!best) return false;
    // If it did not stream, and an element with other markup scores about as well, either could be the reply.
    const rivals = rest.filter(({ element }) => element.className !== best.element.className);
    if (!best.streamed && !winner([best, ...rivals])) return false;
    const selectors = this.selectorsFor(echo, [best, ...rest.filter(isStreamingReply)]);
    if (!selectors) return false;
    this.generatedAt.set(exchange, best.element.textContent.length);
    this.page.onEchoDetected({ element: echo, predates: (turn) => exchange.addedAt(turn) === 0 });
    this.override(selectors, best.score);
    return true;
  }

  private selectorsFor(prompt: Element, candidates: Candidate[]): Selectors | undefined {
    const replies = candidates.map(({ element }) => element);
    return turnSelectors({ prompt, replies, composer: this.page.composer() }, this.page.query);
  }

  private selectorsMatch(): boolean {
    return this.page.parts().all("message_blocks").some(isRendered);
  }

  private isTurn({ element }: Candidate): boolean {
    return this.page
      .turns()
      .slice(-12)
      .some(({ anchor, role }) => role === "assistant" && (contains(element, anchor) || contains(anchor, element)));
  }

  private override(selectors: Selectors, score: number): void {
    const bodies = this.detections.config.selectors.message_body ?? [];
    const stale = bodies.length > 0 && bodies.every((css) => this.page.query(`:is(${css})`).length === 0);
    this.matchesWhenOverridden = this.configMatches();
    this.detections.adopt({ ...selectors, ...(stale && { message_body: [] }) }, "message_blocks", score);
  }

  private configMatches(): number {
    const own = this.detections.config.selectors.message_blocks ?? [];
    const prompts = (this.detections.selectors.user_blocks ?? []).flatMap(this.page.query);
    const isPrompt = (match: Element) => prompts.some((prompt) => contains(prompt, match) || contains(match, prompt));
    return own.flatMap((css) => this.page.query(`:is(${css})`)).filter((match) => !isPrompt(match)).length;
  }
}

const isStreamingReply = ({ streamed, score }: ReplyCandidate) => streamed && score >= thresholds.adopt;
