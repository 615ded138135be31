import { eventually, within } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { BridgeError, cancelled, hasReason, messageOf } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { reloadInPlace } from "../conversation/navigation";
import { dialogWords } from "../conversation/refusal";
import { Arrival } from "./arrival";
import { sizeText, type Attachment } from "./attachment-file";
import type { Attachments, Chip } from "./attachments";
import { checkPrompt, drawsAs, readComposer, setComposer, writePrompt } from "./composer";
import { withKeys } from "./person-keys";
import { sendControl } from "./send-control";
import { sendTimings } from "./timings";

interface Message {
  prompt: string;
  files: Attachment[];
  paced: boolean;
  /** What the composer held before the pane went to this conversation. */
  earlierDraft?: string;
  /** Runs once the composer is filled. If it throws, nothing is sent. */
  lastChecks: () => Promise<void>;
}

interface Composing {
  page: LivePage;
  attachments: Attachments;
}

/** A prompt that stands in the composer, ready to be sent, and the person's draft that it has displaced. */
export class Outgoing {
  readonly arrival: Arrival;
  private pressSend = async () => {};
  private chips: Chip[] = [];
  private wasSent = false;
  /** The draft as we last put it back, and when. */
  private returned?: { text: string; at: number };

  private constructor(
    private readonly page: LivePage,
    private readonly attachments: Attachments,
    private readonly message: Message,
    private draft: string,
  ) {
    this.arrival = new Arrival(page, { prompt: message.prompt, files: message.files.map(({ name }) => name) });
  }

  static async draftIn(page: LivePage, signal: AbortSignal): Promise<string | undefined> {
    if (page.signals.composer !== "ready" || page.crashed) return undefined;
    return (await page.pane.call("composer", undefined, signal).catch(() => undefined))?.text;
  }

  /** Gives back a draft that was left behind for a prompt which was then never entered, unless another is there. */
  static async returnDraftTo({ page, attachments }: Composing, draft: string): Promise<void> {
    // Keys that are typed into a sign-in form or a dialog must not be held.
    if (page.signals.composer !== "ready" || page.signedOut || dialogWords(page) !== undefined) return;
    const outgoing = new Outgoing(
      page,
      attachments,
      { prompt: "", files: [], paced: false, lastChecks: async () => {} },
      draft,
    );
    await outgoing.restore(async (signal) => {
      outgoing.draft = (await readComposer(page, signal)).text || draft;
      await outgoing.showDraft(signal);
    });
  }

  /** Fills the composer with exactly this message. If it throws, the composer is as the person left it. */
  static async prepare({ page, attachments }: Composing, message: Message, caller: Caller): Promise<Outgoing> {
    const { signal } = caller;
    signal.throwIfAborted();
    // A cancel must not come between holding the keys and knowing the draft that they belong to.
    await page.pane.call("holdKeys", undefined, page.alive);
    const outgoing = new Outgoing(page, attachments, message, "");
    let touched = false;
    try {
      outgoing.draft = (await readComposer(page, page.alive)).text || (message.earlierDraft ?? "");
      const [theirs] = (await attachments.pending(signal)).chips;
      if (theirs) {
        throw new BridgeError(
          "stray_attachment",
          `${page.config.name}'s composer holds a file that is not part of this prompt (${theirs.text.slice(0, 60)}). Nothing was sent. Send or remove it in the pane, then retry.`,
        );
      }
      touched = true;
      await outgoing.fill(caller);
      return outgoing;
    } catch (error) {
      await (touched ? outgoing.takeBack() : outgoing.restore(async () => {}));
      throw error;
    }
  }

  get prompt(): string {
    return this.message.prompt;
  }

  /** A press that fails may have landed all the same, so only the page can say whether the prompt has gone. */
  async press(): Promise<void> {
    const { page } = this;
    this.arrival.begin();
    await this.pressSend().catch((error: unknown) => page.log.debug(`Pressing Send: ${messageOf(error)}`));
  }

  /** What has become of the prompt in the composer. `locked` still holds it, but it or Send is disabled. */
  async composerState(signal: AbortSignal): Promise<"holds_prompt" | "locked" | "cleared"> {
    const { pane, signals } = this.page;
    const composer = await pane.call("composer", undefined, signal).catch(() => undefined);
    if (!this.isPrompt(composer?.text)) return "cleared";
    const [send] = await pane.call("find", "send_button", signal).catch(() => []);
    return signals.composer === "disabled" || send?.enabled === false ? "locked" : "holds_prompt";
  }

  /** A page that has ignored Send may still hold the prompt in a timer, which only a reload cancels. */
  async withdraw(signal: AbortSignal): Promise<void> {
    this.page.log.warn("Pressing Send had no effect.");
    this.draft = withKeys(this.draft, await this.page.pane.call("releaseKeys", { force: false }, signal));
    await reloadInPlace(this.page, signal);
  }

  /** The prompt has not gone: takes it and its files out of the composer, and puts the draft back. */
  async takeBack(): Promise<void> {
    await this.restore(async (signal) => {
      if (this.message.files.length > 0) await this.attachments.detach(signal);
      await this.showDraft(signal);
    });
  }

  /**
   * The site has the prompt: puts the draft back now, and again once the reply has ended, since a site may lock its
   * composer until then, or hand the prompt back when it refuses. `restored` resolves after that.
   */
  async handOver(ended: Promise<{ complete: boolean; refused: boolean }>): Promise<{ restored: Promise<unknown> }> {
    this.wasSent = true;
    this.attachments.markSent(this.chips);
    await this.restore(async (signal) => {
      // While the prompt still stands there, the site has yet to clear it, and would clear the draft too.
      const cleared = async () => !this.isPrompt((await this.page.pane.call("composer", undefined, signal))?.text);
      if (await eventually(sendTimings.composerCleared, signal, cleared)) await this.returnDraft(signal);
    });
    const restored = ended.then(async ({ complete, refused }) => {
      if (this.returned?.text === "" && complete) return;
      await this.restore(async (signal) => {
        const handedBack = refused && this.message.files.length > 0;
        if (handedBack && (await this.attachments.pending(signal)).chips.length > 0)
          await this.attachments.detach(signal);
        await this.returnDraft(signal);
      });
    });
    return { restored };
  }

  private isPrompt(text: string | undefined): boolean {
    // With files alone, an empty composer says nothing about whether they have gone.
    return text !== undefined && this.prompt.trim() !== "" && drawsAs(text.trim(), this.prompt.trim());
  }

  private async fill({ signal, progress }: Caller): Promise<void> {
    const { page, attachments } = this;
    const { prompt, files, paced, lastChecks } = this.message;
    const justLoaded = Date.now() - page.loadedAt < sendTimings.justLoaded;
    await attachments.attach(files, signal, ({ name, bytes }) =>
      progress({ type: "step", target: page.config.name, message: `File uploaded: ${name} (${sizeText(bytes)})` }),
    );
    await writePrompt(page, prompt, paced, signal);
    const findSend = () => sendControl(page, files.length > 0, signal);
    this.pressSend = await findSend().catch(async (error: unknown) => {
      if (!justLoaded || !hasReason(error, "part_not_found", "send_disabled")) throw error;
      // The page's scripts may have missed the text, so it is entered once more.
      await setComposer(page, "", signal);
      await writePrompt(page, prompt, false, signal);
      return findSend();
    });
    this.chips = (await attachments.pending(signal)).chips;
    await lastChecks();
    await checkPrompt(page, prompt, signal);
    await page.pane.call("expectPrompt", { prompt, files: files.map(({ name }) => name) }, signal);
    signal.throwIfAborted();
  }

  /** Puts the draft back, and keeps whatever the person has made of the composer since the prompt was sent. */
  private async returnDraft(signal: AbortSignal): Promise<void> {
    const { page, returned } = this;
    const text = (await page.pane.call("composer", undefined, signal))?.text;
    const showsDraft = text !== undefined && drawsAs(text, this.draft);
    if (text === undefined || (!showsDraft && page.signals.composer !== "ready")) return;
    if (!showsDraft && !this.isPrompt(text)) {
      const sinceKey = (await page.pane.call("sinceLastKey", undefined, signal)) ?? Infinity;
      if (!returned) this.draft += text;
      // If the composer is empty and the person has not typed since, it was the site that cleared it.
      else if (text !== "" || sinceKey < Date.now() - returned.at) this.draft = text;
    }
    await this.showDraft(signal);
  }

  private async showDraft(signal: AbortSignal): Promise<void> {
    const { page, draft } = this;
    const untouched = this.returned && (await readComposer(page, signal)).text === draft;
    if (!(await setComposer(page, draft, signal))) return;
    this.returned = { text: draft, at: Date.now() };
    // A click on Send takes the focus, and rewriting a rich editor puts its caret at the start. The person's next keys
    // would press Send, or land in front of their text.
    if (!untouched) await page.pane.call("selectInComposer", "end", signal);
  }

  /** Runs work on the composer with the person's keys held, then adds what they typed meanwhile to their draft. */
  private async restore(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { config, alive, log, pane } = this.page;
    const takeKeys = async (force: boolean, signal: AbortSignal) => {
      const keys = await pane.call("releaseKeys", { force }, signal);
      this.draft = withKeys(this.draft, keys);
      return keys !== "";
    };
    await within(config.timeouts.page_load * 1000, cancelled, alive, async (signal) => {
      await pane.call("holdKeys", undefined, signal);
      const before = this.returned;
      await work(signal);
      // A composer that is locked gets the keys along with the draft, once the reply has ended.
      const usable = this.returned !== before || !this.wasSent;
      while ((await takeKeys(!usable, signal)) && usable) await this.showDraft(signal);
    }).catch(async (error: unknown) => {
      log.warn(`The composer could not be put back: ${messageOf(error)}`);
      await takeKeys(true, AbortSignal.timeout(sendTimings.composer)).catch(() => {});
    });
  }
}
