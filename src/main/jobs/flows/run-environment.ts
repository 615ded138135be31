import { join } from "node:path";
import { eventually } from "../../../node/deadline";
import { safeName } from "../../../shared/file-names";
import type { Reply } from "../../../shared/methods/chat";
import type { StepResult } from "../../../shared/methods/flows";
import type { Chat } from "../../sessions/chat";
import type { OpenTargets } from "../../sessions/open-targets";
import { Effects } from "./effects";
import type { FlowCaller } from "./flow-caller";
import { flowLimits } from "./flow-limits";
import { appendWithin, saveWithin } from "./saved-files";
import { StepLog, type StepListener } from "./step-log";
import { WorkerPanes } from "./worker-panes";
import { flowTimings } from "./timings";

export interface RunSettings extends Partial<StepListener> {
  /** The folder for what the flow saves. */
  out: string;
  /** Use background panes, and leave the person's alone. */
  background: boolean;
  /** Take a screenshot after each step that uses a pane. */
  screenshots?: boolean;
  pictured?: (step: StepResult, png: Buffer) => void;
  printed: (text: string) => void;
  /** Runs before each prompt, click or key, and addition to a file. */
  beforeEffect?: (kind: "prompt" | "press" | "append") => void;
  /** Gives a file another place within `out`. A `fixed` name has no variable in it. */
  placeOf?: (name: string, kind: "fixed" | "named" | "appended") => string;
}

/** Waits out a pane's load. */
export async function loadSettled(chat: Chat, signal: AbortSignal): Promise<void> {
  const { page } = chat;
  const settled = () =>
    chat.info.state !== "loading" || (page.signals.parsed && Date.now() - page.loadedAt > flowTimings.plainPageLoad);
  await eventually(page.config.timeouts.page_load * 1000, signal, settled);
}

/** A running flow's or trace's access to panes and files. It acts through `dispatch`, so the guard rails apply. */
export class RunEnvironment {
  readonly files: string[] = [];
  readonly effects = new Effects();
  readonly log: StepLog;
  /** False once it has used a target with `"history": false`, whose text and screenshots are not to be kept. */
  keepsText = true;
  /** The pane that was used last. */
  private used?: string;
  private uses = 0;
  private pictures = 0;
  private readonly workerPanes?: WorkerPanes;
  /** The targets on which it has asked or acted. */
  private readonly entered = new Set<string>();
  private readonly seenConversations = new Set<string>();

  constructor(
    private readonly targets: OpenTargets,
    readonly settings: RunSettings,
    readonly call: FlowCaller,
  ) {
    this.log = new StepLog(call.signal, settings);
    if (settings.background && !call.dryRun) this.workerPanes = new WorkerPanes(targets, call);
  }

  readonly dispatch: FlowCaller["dispatch"] = (method, params, options) => {
    const { call, workerPanes } = this;
    const dispatch = workerPanes ? call.dispatchIn(workerPanes.chats) : call.dispatch;
    return (call.journal?.around(dispatch) ?? dispatch)(method, params, { signal: call.signal, ...options });
  };

  /** Waits for a background pane on each of these targets, if the run uses such panes. */
  async reserve(names: (string | undefined)[]): Promise<void> {
    await this.workerPanes?.reserve(names.map((name) => this.targets.nameOf(name)));
  }

  async release(): Promise<void> {
    await this.workerPanes?.release();
  }

  /** The target's name, noted as the one to take a picture of. */
  use(target: string | undefined): string {
    this.uses++;
    return (this.used = this.targets.nameOf(target));
  }

  /** The target whose pane was used last. */
  get lastTarget(): string | undefined {
    return this.used;
  }

  /** The conversations that it has asked in or that its panes have shown, by their ids or addresses. */
  get conversations(): ReadonlySet<string> {
    for (const target of this.entered) {
      const { siteId, url } = this.chatOf(target)?.page.transcript ?? {};
      if (siteId && url) this.seenConversations.add(url);
    }
    return this.seenConversations;
  }

  noteReply({ conversation_id: id }: Reply): void {
    if (id) this.seenConversations.add(id);
  }

  /** The pane that this run uses on a target, if it is open. */
  chatOf(target: string): Chat | undefined {
    return this.workerPanes ? this.workerPanes.chats.get(target) : this.targets.find(target)?.chat;
  }

  /** As `use`, for a call that opens the person's pane by itself. */
  async enter(given: string | undefined): Promise<string> {
    const target = this.use(given);
    await this.workerPanes?.take(target);
    if (!this.entered.has(target))
      this.keepsText &&= this.targets.config(target, { ...this.call, progress: () => {} }).history;
    this.entered.add(target);
    return target;
  }

  /** Returns whether the prompt needs a new conversation: a background pane may have loaded the site's latest one. */
  async beforeAsking(targets: string[]): Promise<boolean> {
    const untouched = targets.every((target) => !this.entered.has(target));
    for (const target of targets) await this.enter(target);
    this.settings.beforeEffect?.("prompt");
    return untouched && this.workerPanes !== undefined;
  }

  /** Opens the pane if it is closed, and waits out its first load. It may still be signed out. */
  async open(given: string | undefined, url?: string): Promise<string> {
    const known = this.entered.has(this.use(given));
    const target = await this.enter(given);
    if (url !== undefined) await this.dispatch("goto", { target, url });
    else if (!this.chatOf(target)) await this.dispatch("load", { target });
    else if (known || !this.workerPanes) return target;
    const chat = this.chatOf(target);
    if (chat && !this.call.dryRun) await loadSettled(chat, this.call.signal);
    return target;
  }

  /** Lets the page finish what a click began, such as a sign-in, so that the next step meets its outcome. */
  async settle(target: string, since: number): Promise<void> {
    const page = this.chatOf(target)?.page;
    if (!page || this.call.dryRun) return;
    const from = Date.now();
    const quiet = (at = Infinity) => Date.now() - at > flowTimings.quietAfterClick;
    await eventually(flowTimings.longestAfterClick, this.call.signal, () => {
      const fetched = page.pane.requests.since(since).every(({ endedAt }) => quiet(endedAt));
      return quiet(from) && fetched && page.signals.parsed;
    });
  }

  save(name: string, contents: string | Uint8Array): void {
    const warn = (message: string) => this.call.progress({ type: "warning", message });
    this.write(name, () => saveWithin(this.settings.out, name, contents, warn));
  }

  /** `addition` gets the first line of the file, which is empty if the file is new. */
  append(name: string, addition: (firstLine: string) => string): void {
    this.write(name, () => appendWithin(this.settings.out, name, addition));
    this.effects.add();
  }

  async picture(target: string, options?: { untraced: boolean }): Promise<Buffer> {
    return Buffer.from((await this.dispatch("screenshot", { target }, options)).data, "base64");
  }

  /** Performs a step, and takes a picture of the pane afterwards if the step used one and the run wants that. */
  async illustrated(step: StepResult, work: () => Promise<void>): Promise<void> {
    const before = this.uses;
    await work();
    if (!this.settings.screenshots || this.uses === before || step.verb === "screenshot") return;
    if (this.pictures++ >= flowLimits.screenshots) return;
    const png = await this.pictureIfVisible({ untraced: true });
    if (png) this.settings.pictured?.(step, png);
  }

  /** Saves what the pane showed when a step failed, and returns the file's path. */
  async evidence(name: string, step: StepResult): Promise<string | undefined> {
    const png = await this.pictureIfVisible();
    if (!png) return undefined;
    this.settings.pictured?.(step, png);
    const file = `${safeName(name, "flow")}-line-${step.line}-failed.png`;
    try {
      return saveWithin(this.settings.out, this.settings.placeOf?.(file, "fixed") ?? file, png);
    } catch {
      return undefined;
    }
  }

  /** A picture of the pane that was used last, if there is one and it can still be seen. */
  private async pictureIfVisible(options?: { untraced: boolean }): Promise<Buffer | undefined> {
    if (!this.used || this.call.dryRun || !this.chatOf(this.used)) return undefined;
    return this.picture(this.used, options).catch(() => undefined);
  }

  /** `save` returns the file's path. A run that goes on after a restart skips the saves that it had made. */
  private write(name: string, save: () => string): void {
    const { journal } = this.call;
    const path = journal ? (journal.saveOnce(name, save) ?? join(this.settings.out, name)) : save();
    if (!this.files.includes(path)) this.files.push(path);
  }
}
