import type { PageConfig, Part, Selectors } from "../../shared/config";
import { sure } from "../../shared/meaning";
import { contains, isShown, pageOrder } from "../dom";
import type { Changes } from "../page-changes";
import type { Turn } from "../thread";
import type { Watcher } from "../watcher";
import { BusySigns } from "./busy-signs";
import { ControlFallbacks } from "./control-fallbacks";
import { ExchangeEvidence, isAlert, type Growth, type Sighting } from "./exchange-evidence";
import { Findings, turnParts } from "./findings";
import { idleTurns } from "./idle-turns";
import { ProgressMark } from "./progress-mark";
import { saidIn } from "./said-text";
import { winner } from "./scores";
import { turnSelectors } from "./turn-selectors";

interface Exchange {
  evidence: ExchangeEvidence;
  busy?: BusySigns;
  mark?: ProgressMark;
  /** The reply's length when its selectors were last worked out, if that was during this exchange. */
  studiedAt?: number;
}

/** Where the selectors match other turns, what they don't match is far likelier to be a status than the reply. */
const sureAgainstSelectors = 0.85;
const settleMs = 600;
const newestFirst = "newest-first";

/** A turn says more than an author's name, a time and a status. */
const hasBegun = ({ anchor }: Turn) => saidIn(anchor).trim().length > 60;

/** Finds the turns and the signs of progress that a config's selectors miss, mostly by watching an exchange. */
export class Fallbacks {
  readonly findings: Findings;
  readonly controls: ControlFallbacks;
  alertsAreTurns = false;
  private exchange?: Exchange;
  private spinnerWorks = false;
  /** The config's spinner has shown beside a reply's text. Some show only until the first word. */
  private spinnerLasts = false;
  private matchesWhenOverridden = 0;
  private unsearched = true;

  constructor(
    private readonly watcher: Watcher,
    config: PageConfig,
    shadowRoots: Set<ShadowRoot>,
  ) {
    this.findings = new Findings(config, shadowRoots, () => watcher.rematch());
    this.controls = new ControlFallbacks(watcher, this.findings);
  }

  configure(config: PageConfig): void {
    const differs = (part: Part) => String(config.selectors[part]) !== String(this.findings.config.selectors[part]);
    const stale = [
      ...(Object.keys(this.findings.found) as Part[]).filter(differs),
      ...(differs("message_blocks") ? turnParts : []),
    ];
    this.findings.config = config;
    this.findings.memory = config.memory ?? this.findings.memory;
    if (this.findings.memory.traits.message_blocks?.includes(newestFirst))
      this.watcher.thread.order.newestFirst ??= true;
    this.findings.guesses.candidates = {};
    this.unsearched = true;
    this.findings.drop(this.findings.enabled ? stale : (Object.keys(this.findings.found) as Part[]));
  }

  note(changes: Changes): void {
    if (changes.around.size === 0) return;
    this.unsearched = true;
    this.exchange?.evidence.note(changes);
  }

  /** Runs at each look at the page. `thorough` is when main is waiting for an answer. */
  review(thorough: boolean): void {
    if (document.readyState === "loading") return;
    if (
      this.findings.guesses.turnsMissed &&
      this.watcher.thread.turns.some(({ role, element }) => element && role === "assistant")
    )
      this.findings.guesses.turnsMissed = undefined;
    if (this.findings.enabled) this.controls.reviewComposer(thorough);
    if (thorough && this.findings.found.message_blocks && this.ownMatches() > this.matchesWhenOverridden)
      this.findings.drop(turnParts);
    if (this.exchange && this.findings.enabled) this.follow(this.exchange);
    else if (!this.exchange && thorough && this.unsearched) this.seekTurns();
  }

  noteRest(composer: Element): void {
    if (!this.exchange) this.controls.noteRest(composer);
  }

  expect(prompt: string | undefined): void {
    const { controls } = this.watcher;
    const composer = controls.composer();
    const { spinner, stop_button, done_marker } = this.findings.config.selectors;
    const lacksSpinner = !this.spinnerLasts && (spinner?.length || !(stop_button?.length || done_marker?.length));
    const busy = this.findings.enabled && lacksSpinner ? new BusySigns(this.findings.query, composer) : undefined;
    const mark = busy && !done_marker?.length ? new ProgressMark() : undefined;
    this.exchange = prompt === undefined ? undefined : { evidence: new ExchangeEvidence(prompt), busy, mark };
    this.controls.remember();
  }

  /** Whether the page says that our reply is in progress, in a way that no selector names. */
  get inProgress(): boolean {
    const { busy, mark } = this.exchange ?? {};
    if (!busy) return false;
    if (busy.showsStop) return true;
    const reply = this.replyTurn();
    const earlier = this.watcher.thread.turns.findLast((turn) => turn.role === "assistant" && turn !== reply);
    return Boolean(reply && mark?.shows(reply, earlier));
  }

  seekReply(prompt: string, patienceMs: number): "found" | "unclear" | "nothing" {
    if (!this.exchange) {
      // Send has loaded another document, so all of it is new.
      this.exchange = { evidence: new ExchangeEvidence(prompt) };
      this.exchange.evidence.note({ added: new Set(document.body.children) });
    }
    const { evidence } = this.exchange;
    const sighting = evidence.sight(this.watcher.controls.composer());
    const replies = sighting?.replies ?? [];
    if (replies.some((reply) => this.isTurn(reply))) {
      // The newest turns come first, and nothing has told how to put them in order.
      const last = this.watcher.thread.turns.at(-1)?.element;
      const reversed = last && sighting && !evidence.bornAt(last) && pageOrder(sighting.echo, last) < 0;
      return reversed && evidence.quietMs >= patienceMs ? "unclear" : "nothing";
    }
    const working = this.watcher.parts.all("message_blocks").length > 0;
    const least = working ? sureAgainstSelectors : sure;
    const [best] = replies;
    const settled = evidence.quietMs >= (working ? patienceMs : settleMs);
    if (
      sighting &&
      best &&
      best.score >= least &&
      (best.streamed || settled) &&
      this.findings.enabled &&
      this.adoptTurns(sighting)
    )
      return "found";
    if (evidence.quietMs < patienceMs) return "nothing";
    const unmatched = working ? best?.streamed : best !== undefined || (!sighting && evidence.hasText());
    if (unmatched) this.findings.guesses.candidates.message_blocks = this.findings.describe(replies);
    return unmatched ? "unclear" : "nothing";
  }

  /** Ends the exchange, and keeps what a complete one has proved. */
  conclude(complete: boolean): void {
    const { exchange } = this;
    this.exchange = undefined;
    if (this.watcher.thread.order.newestFirst) this.findings.memory.traits.message_blocks = [newestFirst];
    else delete this.findings.memory.traits.message_blocks;
    if (!exchange || !this.findings.enabled) return;
    if (exchange.busy && !this.spinnerWorks) this.adoptSigns(exchange.busy, complete);
    if (complete && this.findings.found.message_blocks)
      this.findings.memory.selectors = Object.fromEntries(
        turnParts.flatMap((part) => (this.findings.found[part] ? [[part, this.findings.found[part]]] : [])),
      );
  }

  seekTurns(): void {
    this.unsearched = false;
    const { found, candidates, missed } = idleTurns(this.watcher, this.findings.query, this.findings.memory.selectors);
    this.findings.guesses.turnsMissed = missed;
    this.findings.guesses.candidates.message_blocks = candidates;
    if (found && this.findings.enabled) this.override(found.selectors, found.score);
  }

  private follow(exchange: Exchange): void {
    const { parts, controls } = this.watcher;
    if (exchange.busy) {
      const own = this.findings.config.selectors.spinner ?? [];
      const spins =
        parts.usable("spinner", (match) => isShown(match) && own.some((css) => match.matches(css))).length > 0;
      const reply = spins ? this.replyTurn() : undefined;
      this.spinnerWorks ||= spins;
      this.spinnerLasts ||= spins && (!exchange.mark || (reply !== undefined && hasBegun(reply)));
      if (this.spinnerLasts) exchange.busy = undefined;
      exchange.busy?.look(controls.composer(), exchange.evidence.appeared());
      if (this.spinnerWorks) this.findings.drop(["spinner", "stop_button"]);
      else if (exchange.busy) this.adoptSigns(exchange.busy, false);
    }
    if (exchange.studiedAt === undefined && this.watcher.parts.all("message_blocks").length > 0) return;
    const sighting = exchange.evidence.sight(controls.composer());
    if (sighting) this.alertsAreTurns = isAlert(sighting.echo);
    if (sighting?.replies.some((reply) => reply.streamed && reply.score >= sure && !this.isTurn(reply)))
      this.adoptTurns(sighting);
    else if (sighting) this.seekCaptions(exchange, sighting);
  }

  /** The longer the reply, the plainer it is what only stands beside it. */
  private seekCaptions(exchange: Exchange, { echo, replies: [best] }: Sighting): void {
    if (!best || best.element.textContent.length < (exchange.studiedAt ?? Infinity) * 1.5) return;
    exchange.studiedAt = best.element.textContent.length;
    const { message_blocks, ignore } =
      turnSelectors(
        { prompt: echo, replies: [best.element], composer: this.watcher.controls.composer() },
        this.findings.query,
      ) ?? {};
    if (ignore && String(message_blocks) === String(this.findings.found.message_blocks))
      this.findings.use({ ...this.findings.found, ignore });
  }

  private replyTurn(): Turn | undefined {
    const last = this.watcher.thread.turns.at(-1);
    return last?.role === "assistant" && this.exchange?.evidence.bornAt(last.anchor) ? last : undefined;
  }

  private isTurn({ element }: Growth): boolean {
    return this.watcher.thread.turns
      .slice(-12)
      .some(({ anchor, role }) => role === "assistant" && (contains(element, anchor) || contains(anchor, element)));
  }

  private adoptTurns({ echo, replies }: Sighting): boolean {
    const [best, ...rest] = replies;
    if (!best) return false;
    const others = rest.filter(({ streamed, score }) => streamed && score >= sure);
    // Two things that are equally like a reply, and not alike, leave only a guess.
    if (
      !best.streamed &&
      !winner([best, ...rest.filter(({ element }) => element.className !== best.element.className)])
    )
      return false;
    const examples = {
      prompt: echo,
      replies: [best, ...others].map(({ element }) => element),
      composer: this.watcher.controls.composer(),
    };
    const selectors = turnSelectors(examples, this.findings.query);
    if (!selectors) return false;
    const { exchange } = this;
    if (exchange) exchange.studiedAt = best.element.textContent.length;
    this.watcher.thread.roles.hear({ echo, isOld: (turn) => exchange?.evidence.bornAt(turn) === 0 });
    this.override(selectors, best.score);
    return true;
  }

  private adoptSigns(busy: BusySigns, ended: boolean): void {
    const [{ spinner = [], stop_button = [] }, { retracted }] = [busy.selectors(ended), busy];
    const same = String(this.findings.found.spinner ?? []) === String(spinner);
    // What an earlier exchange found stays until this one shows something.
    if (same || (spinner.length === 0 && !retracted)) return;
    this.findings.adopt({ spinner, stop_button }, "spinner", 0.9);
  }

  private override(selectors: Selectors, score: number): void {
    const bodies = this.findings.config.selectors.message_body ?? [];
    const stale = bodies.length > 0 && bodies.every((css) => this.findings.query(`:is(${css})`).length === 0);
    this.matchesWhenOverridden = this.ownMatches();
    this.findings.adopt({ ...selectors, ...(stale && { message_body: [] }) }, "message_blocks", score);
  }

  private ownMatches(): number {
    const own = this.findings.config.selectors.message_blocks ?? [];
    const prompts = (this.findings.found.user_blocks ?? []).flatMap(this.findings.query);
    const isPrompt = (match: Element) => prompts.some((prompt) => contains(prompt, match) || contains(match, prompt));
    return own.flatMap((css) => this.findings.query(`:is(${css})`)).filter((match) => !isPrompt(match)).length;
  }
}
