import type { PageConfig, Part, Selectors } from "../../shared/config";
import { sure } from "../../shared/meaning";
import type { Candidate, Guesses, Memory } from "../../shared/page-calls/meaning";

import { contains, isShown, pageOrder, queryAll } from "../dom";

import type { Changes } from "../page-changes";
import type { Turn } from "../thread";
import type { Watcher } from "../watcher";
import { BusySigns } from "./busy-signs";
import { composerCandidates, controlsAtRest, sendCandidates, type AtRest, type Surroundings } from "./control-search";
import { ExchangeEvidence, isAlert, type Growth, type Sighting } from "./exchange-evidence";
import { idleTurns } from "./idle-turns";
import { ProgressMark } from "./progress-mark";
import { saidIn } from "./said-text";
import { winner, type Scored } from "./scores";
import { uniqueSelector, type Query } from "./selector-for";
import { turnSelectors } from "./turn-selectors";
import { traitsOf } from "./words";

interface Exchange {
  evidence: ExchangeEvidence;
  busy?: BusySigns;
  mark?: ProgressMark;
  /** The reply's length when its selectors were last worked out, if that was during this exchange. */
  studiedAt?: number;
}

const turnParts: Part[] = ["message_blocks", "user_blocks", "message_body", "ignore"];
/** Where the selectors match other turns, what they don't match is far likelier to be a status than the reply. */
const sureAgainstSelectors = 0.85;
const settleMs = 600;
const newestFirst = "newest-first";

/** A turn says more than an author's name, a time and a status. */
const hasBegun = ({ anchor }: Turn) => saidIn(anchor).trim().length > 60;

/** Finds the parts that a config's selectors miss, and supplies selectors for them. */
export class Fallbacks {
  found: Selectors = {};
  guesses: Guesses = { scores: {}, candidates: {} };
  memory: Memory = { traits: {}, selectors: {} };
  alertsAreTurns = false;
  private exchange?: Exchange;
  private atRest?: AtRest;
  private spinnerWorks = false;
  /** The config's spinner has shown beside a reply's text. Some show only until the first word. */
  private spinnerLasts = false;
  private sendWorks = false;
  private pickedSend?: WeakRef<Element>;
  private matchesWhenOverridden = 0;
  private unsearched = true;
  private composerMissingSince?: number;
  private timer?: number;

  constructor(
    private readonly watcher: Watcher,
    public config: PageConfig,
    private readonly shadowRoots: Set<ShadowRoot>,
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

  configure(config: PageConfig): void {
    const differs = (part: Part) => String(config.selectors[part]) !== String(this.config.selectors[part]);
    const stale = [
      ...(Object.keys(this.found) as Part[]).filter(differs),
      ...(differs("message_blocks") ? turnParts : []),
    ];
    this.config = config;
    this.memory = config.memory ?? this.memory;
    if (this.memory.traits.message_blocks?.includes(newestFirst)) this.watcher.thread.order.newestFirst ??= true;
    this.guesses.candidates = {};
    this.unsearched = true;
    this.drop(this.enabled ? stale : (Object.keys(this.found) as Part[]));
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
      this.guesses.turnsMissed &&
      this.watcher.thread.turns.some(({ role, element }) => element && role === "assistant")
    )
      this.guesses.turnsMissed = undefined;
    if (this.enabled) this.reviewComposer(thorough);
    if (thorough && this.found.message_blocks && this.ownMatches() > this.matchesWhenOverridden) this.drop(turnParts);
    if (this.exchange && this.enabled) this.follow(this.exchange);
    else if (!this.exchange && thorough && this.unsearched) this.seekTurns();
  }

  /** Called with the composer as the person left it, before the prompt is written. */
  noteRest(composer: Element): void {
    if (this.enabled && !this.sendWorks && !this.exchange) this.atRest = controlsAtRest(composer);
  }

  expect(prompt: string | undefined): void {
    const { controls } = this.watcher;
    const composer = controls.composer();
    const { spinner, stop_button, done_marker } = this.config.selectors;
    const lacksSpinner = !this.spinnerLasts && (spinner?.length || !(stop_button?.length || done_marker?.length));
    const busy = this.enabled && lacksSpinner ? new BusySigns(this.query, composer) : undefined;
    const mark = busy && !done_marker?.length ? new ProgressMark() : undefined;
    this.exchange = prompt === undefined ? undefined : { evidence: new ExchangeEvidence(prompt), busy, mark };
    const send = controls.find("send_button").find((control) => this.isStillSend(control));
    this.sendWorks = send !== undefined && !this.found.send_button;
    this.atRest = undefined;
    for (const [part, element] of [
      ["input_box", composer],
      ["send_button", send],
    ] as const) {
      if (element && (!this.found[part] || this.config.learning)) this.memory.traits[part] = traitsOf(element);
    }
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

  /** A selector that goes by position, or by tags alone, must not press another control that it matches. */
  isStillSend(element: Element): boolean {
    const picked = this.found.send_button && this.pickedSend?.deref();
    if (picked && isShown(picked)) return element === picked;
    const selectors = this.effective.selectors.send_button ?? [];
    const bare = selectors.some((css) => /^[a-z >]+$/.test(css) && this.query(css).length > 1);
    if (!bare && !selectors.some((css) => css.includes(":nth-last-of-type"))) return true;
    const telling = bare ? /^(text|icon)=/ : /^text=/;
    const own = traitsOf(element);
    return (this.memory.traits.send_button ?? []).every((trait) => !telling.test(trait) || own.includes(trait));
  }

  seekSend(enterFailed = false): boolean {
    const composer = this.watcher.controls.composer();
    if (!composer || !this.enabled) return false;
    return this.pick(
      "send_button",
      sendCandidates(composer, this.atRest, { ...this.surroundings("send_button"), enterFailed }),
    );
  }

  seekComposer(): void {
    this.pick("input_box", composerCandidates(this.surroundings("input_box")));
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
      this.enabled &&
      this.adoptTurns(sighting)
    )
      return "found";
    if (evidence.quietMs < patienceMs) return "nothing";
    const unmatched = working ? best?.streamed : best !== undefined || (!sighting && evidence.hasText());
    if (unmatched) this.guesses.candidates.message_blocks = this.describe(replies);
    return unmatched ? "unclear" : "nothing";
  }

  /** Ends the exchange, and keeps what a complete one has proved. */
  conclude(complete: boolean): void {
    const { exchange } = this;
    this.exchange = undefined;
    if (this.watcher.thread.order.newestFirst) this.memory.traits.message_blocks = [newestFirst];
    else delete this.memory.traits.message_blocks;
    if (!exchange || !this.enabled) return;
    if (exchange.busy && !this.spinnerWorks) this.adoptSigns(exchange.busy, complete);
    if (complete && this.found.message_blocks)
      this.memory.selectors = Object.fromEntries(
        turnParts.flatMap((part) => (this.found[part] ? [[part, this.found[part]]] : [])),
      );
  }

  seekTurns(): void {
    this.unsearched = false;
    const { found, candidates, missed } = idleTurns(this.watcher, this.query, this.memory.selectors);
    this.guesses.turnsMissed = missed;
    this.guesses.candidates.message_blocks = candidates;
    if (found && this.enabled) this.override(found.selectors, found.score);
  }

  private reviewComposer(thorough: boolean): void {
    if (this.watcher.controls.composer()) return void (this.composerMissingSince = undefined);
    // A page that is still drawing itself may have other fields before it has its composer.
    const waited = performance.now() - (this.composerMissingSince ??= performance.now());
    if (waited < (this.config.learning ? settleMs / 2 : settleMs * 2) || !thorough) {
      if (this.timer !== undefined) return;
      this.timer = setTimeout(() => {
        this.timer = undefined;
        if (!this.watcher.catchUp().controls.composer() && this.enabled) this.seekComposer();
      }, settleMs * 2);
    } else this.seekComposer();
  }

  private follow(exchange: Exchange): void {
    const { parts, controls } = this.watcher;
    if (exchange.busy) {
      const own = this.config.selectors.spinner ?? [];
      const spins =
        parts.usable("spinner", (match) => isShown(match) && own.some((css) => match.matches(css))).length > 0;
      const reply = spins ? this.replyTurn() : undefined;
      this.spinnerWorks ||= spins;
      this.spinnerLasts ||= spins && (!exchange.mark || (reply !== undefined && hasBegun(reply)));
      if (this.spinnerLasts) exchange.busy = undefined;
      exchange.busy?.look(controls.composer(), exchange.evidence.appeared());
      if (this.spinnerWorks) this.drop(["spinner", "stop_button"]);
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
        this.query,
      ) ?? {};
    if (ignore && String(message_blocks) === String(this.found.message_blocks)) this.use({ ...this.found, ignore });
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
    const selectors = turnSelectors(examples, this.query);
    if (!selectors) return false;
    const { exchange } = this;
    if (exchange) exchange.studiedAt = best.element.textContent.length;
    this.watcher.thread.roles.hear({ echo, isOld: (turn) => exchange?.evidence.bornAt(turn) === 0 });
    this.override(selectors, best.score);
    return true;
  }

  private adoptSigns(busy: BusySigns, ended: boolean): void {
    const [{ spinner = [], stop_button = [] }, { retracted }] = [busy.selectors(ended), busy];
    const same = String(this.found.spinner ?? []) === String(spinner);
    // What an earlier exchange found stays until this one shows something.
    if (same || (spinner.length === 0 && !retracted)) return;
    this.adopt({ spinner, stop_button }, "spinner", 0.9);
  }

  private override(selectors: Selectors, score: number): void {
    const bodies = this.config.selectors.message_body ?? [];
    const stale = bodies.length > 0 && bodies.every((css) => this.query(`:is(${css})`).length === 0);
    this.matchesWhenOverridden = this.ownMatches();
    this.adopt({ ...selectors, ...(stale && { message_body: [] }) }, "message_blocks", score);
  }

  private ownMatches(): number {
    const own = this.config.selectors.message_blocks ?? [];
    const prompts = (this.found.user_blocks ?? []).flatMap(this.query);
    const isPrompt = (match: Element) => prompts.some((prompt) => contains(prompt, match) || contains(match, prompt));
    return own.flatMap((css) => this.query(`:is(${css})`)).filter((match) => !isPrompt(match)).length;
  }

  private pick(part: Part, candidates: Scored[]): boolean {
    const best = winner(candidates);
    if (part === "send_button") this.pickedSend = best && new WeakRef(best.element);
    if (best)
      this.adopt(
        {
          [part]: [
            uniqueSelector(
              best.element,
              this.query,
              part === "send_button" ? /send|submit/i : /composer|prompt|chat|message/i,
            ),
          ],
        },
        part,
        best.score,
      );
    else {
      this.drop([part]);
      this.guesses.candidates[part] = this.describe(candidates);
    }
    return best !== undefined;
  }

  private describe(candidates: Scored[]): Candidate[] {
    return candidates
      .slice(0, 3)
      .map(({ element, score }) => ({ selector: uniqueSelector(element, this.query), score: Math.min(score, 1) }));
  }

  private surroundings(part: Part): Surroundings {
    const inTurn = (element: Element) => this.watcher.thread.turnAround(element) !== undefined;
    return { query: this.query, inTurn, traits: this.memory.traits[part], vouched: this.config.learning };
  }

  private adopt(selectors: Selectors, part: Part, score: number): void {
    this.guesses.scores[part] = Math.min(score, 1);
    delete this.guesses.candidates[part];
    if (part === "message_blocks") this.guesses.turnsMissed = undefined;
    this.use({ ...this.found, ...selectors });
  }

  private drop(parts: Part[]): void {
    for (const part of parts) delete this.guesses.scores[part];
    this.use(Object.fromEntries(Object.entries(this.found).filter(([part]) => !parts.includes(part as Part))));
  }

  private use(found: Selectors): void {
    if (JSON.stringify(found) === JSON.stringify(this.found)) return;
    this.found = found;
    this.watcher.rematch();
  }
}
