import { abilities, abilityLabels, type Ability } from "../../../shared/abilities";
import type { Caller } from "../../../shared/caller";
import type { Selectors, TargetConfig } from "../../../shared/config";
import { BridgeError, messageOf, toBridgeError } from "../../../shared/errors";
import type { Finding } from "../../../shared/methods/verify";
import { arrive } from "../../conversation/navigation";
import { ask, type AskRequest } from "../../exchange/ask";
import { Exchange } from "../../exchange/exchange";
import type { ExchangePane } from "../../exchange/exchange-pane";
import { Outgoing } from "../../send/outgoing";
import type { BackgroundPanes } from "../../sessions/background-panes";
import type { Chat } from "../../sessions/chat";
import { PaneQueue } from "../../sessions/pane-queue";
import { tryAttaching, tryModels, tryStopping } from "./control-trials";
import { prompts } from "./prompts";
import { judgeDelivery, tryEnding, tryMarkdown, tryReopening } from "./reply-trials";
import { keepPage, writeReport, type KeptPage } from "./report";
import { SelectorTrial } from "./selector-trial";
import { notProved, outcomeOf, passed, type Outcome, type Sent, type Trial } from "./trial";

export interface Findings {
  checks: Finding[];
  promptsSent: number;
  fixes: Selectors;
  reportPath?: string;
}

/** One run of `verify`. It tries each ability in turn, and has the target's pane to itself meanwhile. */
export class Verification {
  private readonly outcomes = new Map<Ability, Outcome>();
  private readonly pages = new Map<Ability, KeptPage>();
  private readonly selectors: SelectorTrial;
  private readonly pane: ExchangePane;
  private promptsSent = 0;
  /** The site has refused a prompt, so it is sent no further one. */
  private refused = false;

  constructor(
    private readonly chat: Chat,
    private readonly background: BackgroundPanes,
    /** It is read for each prompt, since the first reply completes an added site's config. */
    private readonly config: () => TargetConfig,
    private readonly caller: Caller,
  ) {
    const { page, exchanges, attachments, capturer } = chat;
    this.selectors = new SelectorTrial(page);
    // The run holds the pane's own queue, so that nobody else's prompt lands in its chat.
    this.pane = { page, exchanges, attachments, capturer, queue: new PaneQueue(page.pane) };
  }

  run(): Promise<Findings> {
    const { page, queue } = this.chat;
    return queue.run(this.caller.signal, async () => {
      const { siteId, url } = page.transcript;
      await this.tryAll();
      const checks = abilities.map((ability) => ({
        ability,
        ...(this.outcomes.get(ability) ?? notProved("Not tried, since an earlier step didn't get through.")),
      }));
      const anyFailed = checks.some(({ status }) => status === "failed");
      const reportPath = anyFailed ? writeReport(page, checks, this.pages) : undefined;
      if (!anyFailed && siteId && url) await this.returnTo(url);
      return { checks, promptsSent: this.promptsSent, fixes: this.selectors.fixes, reportPath };
    });
  }

  private async tryAll(): Promise<void> {
    const first = await this.send(this.pane, prompts.sample, { place: "new" });
    const { error, sent } = first.reply;
    // A site that is offline, signed out, busy or at its limit says nothing about the config.
    if (error && !sent && ["E002", "E011", "E012"].includes(error.code)) throw BridgeError.from(error);
    await this.attempt("delivery", () => judgeDelivery(first));
    if (sent && error?.details?.part !== "send_button")
      await this.attempt("ending", (trial) => tryEnding(trial, first));
    if (error) return;
    await this.lookAtSelectors();
    await this.attempt("markdown", (trial) => tryMarkdown(trial, first));
    const reopened = await this.attempt("reopen", (trial) => tryReopening(trial, first));
    if (reopened?.status === "failed") await arrive(this.chat.page, "new", this.caller.signal).catch(() => {});
    await this.attempt("attach", tryAttaching);
    await this.attempt("stop", tryStopping);
    await this.attempt("models", tryModels);
    await this.attempt("background", () => this.tryBackground());
    this.outcomes.set("selectors", this.selectors.outcome);
  }

  private async attempt(ability: Ability, work: (trial: Trial) => Outcome | Promise<Outcome>) {
    if (this.refused && this.outcomes.has("ending")) return undefined;
    const { signal, progress } = this.caller;
    const trial: Trial = {
      page: this.chat.page,
      signal,
      progress,
      send: (...args) => this.send(this.pane, ...args),
      keepPage: () => this.keep(ability),
    };
    let outcome: Outcome;
    try {
      outcome = await work(trial);
    } catch (error) {
      outcome = outcomeOf(toBridgeError(error));
    }
    signal.throwIfAborted();
    this.chat.page.alive.throwIfAborted();
    if (outcome.status === "failed" && !this.pages.has(ability)) await this.keep(ability);
    this.outcomes.set(ability, outcome);
    progress({ type: "step", message: `Tried: ${abilityLabels[ability]}` });
    return outcome;
  }

  private async send(
    pane: ExchangePane,
    prompt: string,
    options: Partial<AskRequest> = {},
    exchange = new Exchange(pane.page),
  ): Promise<Sent> {
    const config = this.config();
    const request = { config, prompt, files: [], paced: false, timeout: config.timeouts.response_wait, ...options };
    // The steps of each prompt, and the advice to run `doctor`, would only bury the table.
    const reply = await ask(pane, request, { signal: this.caller.signal, progress: () => {} }, exchange);
    this.caller.signal.throwIfAborted();
    this.promptsSent += Number(reply.sent);
    this.refused ||= reply.error?.code === "E011";
    this.selectors.noteReply(exchange);
    return { exchange, reply };
  }

  private async tryBackground(): Promise<Outcome> {
    const { reply } = await this.background.use(this.config(), { single: true }, this.caller, (chat) =>
      this.send(chat, prompts.background, { place: "new" }),
    );
    return reply.error ? outcomeOf(reply.error) : passed("A pane out of sight got a whole reply.");
  }

  private async lookAtSelectors(): Promise<void> {
    await this.selectors.look(this.caller.signal);
    await this.keep("selectors");
  }

  private async keep(ability: Ability): Promise<void> {
    const { page } = this.chat;
    try {
      this.pages.set(ability, await keepPage(page, this.caller.signal));
    } catch (error) {
      page.log.debug(`The page's structure was not kept: ${messageOf(error)}`);
    }
  }

  /** Goes back to the person's conversation, unless that would lose their draft. */
  private async returnTo(url: string): Promise<void> {
    const { page } = this.chat;
    const { signal } = this.caller;
    if (!(await Outgoing.draftIn(page, signal))) await arrive(page, { url }, signal).catch(() => {});
  }
}
