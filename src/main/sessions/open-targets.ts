import { rm } from "node:fs/promises";
import PQueue from "p-queue";
import { abortable, neverAborts } from "../../node/deadline";
import { displayType } from "../../node/display";
import { Emitter } from "../../node/emitter";
import type { Env } from "../../node/paths";
import { makePrivateFolder } from "../../node/private-files";
import type { Caller } from "../../shared/caller";
import type { HostName, TargetConfig } from "../../shared/config";
import { BridgeError, toBridgeError } from "../../shared/errors";
import type { AppEvent } from "../../shared/events";
import type { Archive } from "../archive/archive";
import { Capturer } from "../capture/capturer";
import type { Host } from "../panes/host";
import type { Configs } from "../targets/configs";
import { Lock } from "../targets/lock";
import { Log } from "../targets/log";
import { targetName } from "../targets/target-name";
import { Chat } from "./chat";
import { adopt, load } from "../conversation/navigation";
import { Pace } from "../targets/pace";
import { UsageLimit } from "../targets/usage-limit";
import { BackgroundPanes } from "./background-panes";
import { IdleApp } from "./idle-app";
import { PaneOpener } from "./pane-opener";

/** A target whose pane is open. */
export interface OpenTarget {
  chat: Chat;
  lock: Lock;
  openedAt: Date;
  /** Settles once the first page has loaded or failed to. */
  loaded: Promise<void>;
  /** For a desktop app that we started. */
  idle?: IdleApp;
  lastAuth?: Date;
  lastDoctor?: Date;
}

export interface OpenTargetsParts {
  configs: Configs;
  archive: Archive;
  events: Emitter<AppEvent>;
  hosts: Record<HostName, Host>;
}

/** Background panes that a caller has to itself, by target. Its calls use them in place of the person's. */
export type OwnPanes = ReadonlyMap<string, Chat>;

/** Whoever asks for a config: their environment overrides it, and they hear its warnings. */
export interface ConfigReader extends Pick<Caller, "progress"> {
  env: Env;
  panes?: OwnPanes;
}

/** The open panes, their locks, and which target is the current one. */
export class OpenTargets {
  /** A pane has been made, in sight or not, and is about to load its first page. */
  readonly created = new Emitter<Chat>();
  /** As `created`, for a target's own pane alone. */
  readonly opened = new Emitter<Chat>();
  readonly background = new BackgroundPanes(
    (config, url, caller) => this.openInBackground(config, url, caller),
    (config, caller) => this.loaded(config, caller),
  );
  /** The targets whose `open` is in force, the latest last. */
  private readonly holds = new Set<string>();
  /** The targets opened with `--throwaway`. If such a pane closes by itself, the next must not get the real profile. */
  private readonly throwaways = new Set<string>();
  private readonly open = new Map<string, OpenTarget>();
  private readonly changing = new Map<string, PQueue>();
  private readonly locks = new Set<Lock>();
  private readonly capturer: Capturer;
  private readonly opener: PaneOpener;

  constructor(private readonly parts: OpenTargetsParts) {
    this.capturer = new Capturer(parts.archive);
    this.opener = new PaneOpener(parts.hosts, parts.configs);
  }

  get all(): OpenTarget[] {
    return [...this.open.values()];
  }

  get busy(): boolean {
    return this.all.some(({ chat }) => chat.busy);
  }

  find(name: string, panes?: OwnPanes): Readonly<OpenTarget> | undefined {
    const [target, chat] = [this.open.get(name), panes?.get(name)];
    if (chat && !target) throw new BridgeError("pane_closed", `${name} was closed. Open it again.`);
    return target && chat ? { ...target, chat } : target;
  }

  /** A target whose config can't be read is none. */
  isApp(name: string): boolean {
    try {
      return (this.open.get(name)?.chat.page ?? this.parts.configs.load(name)).config.host === "app";
    } catch {
      return false;
    }
  }

  isHeld(name: string): boolean {
    return this.holds.has(name);
  }

  /** Puts an `open` in force, until the pane is closed or the hold is dropped. */
  hold(name: string, { throwaway = false } = {}): void {
    this.holds.add(name);
    if (throwaway) this.throwaways.add(name);
    else if (!this.open.has(name)) this.throwaways.delete(name);
  }

  dropHold(name: string): void {
    this.holds.delete(name);
  }

  noteDoctorRun(name: string): void {
    const target = this.open.get(name);
    if (target) target.lastDoctor = new Date();
  }

  /** That of the latest `open` still in force, else the only open pane. */
  get current(): string | undefined {
    return (
      [...this.holds].findLast((name) => this.open.has(name)) ??
      (this.open.size === 1 ? this.all[0]?.chat.name : undefined)
    );
  }

  /** The target that a call means. */
  nameOf(given: string | undefined): string {
    if (given !== undefined) return targetName(given);
    if (this.current) return this.current;
    if (this.open.size > 0)
      throw new BridgeError("E002", `Several panes are open. Choose one with -t: ${[...this.open.keys()].join(", ")}.`);
    throw new BridgeError(
      "E002",
      `No session is open. Run \`ai-cli-bridge open TARGET\`, or choose one with -t: ${this.parts.configs.names().join(", ")}.`,
    );
  }

  /** The target's config as it is on disk now, with the caller's overrides. The caller hears its warnings. */
  config(given: string | undefined, { env, progress }: ConfigReader): TargetConfig {
    const corrections = this.parts.configs.secureHome();
    const { config, warnings } = this.parts.configs.load(this.nameOf(given), env);
    const page = this.open.get(config.name)?.chat.page;
    for (const message of [...corrections, ...warnings]) progress({ type: "warning", message });
    if (page) page.log.level = config.log_level;
    return page?.asRunning(config) ?? config;
  }

  /** An open target, with its config brought up to date unless work is using it. */
  require(given: string | undefined, caller?: ConfigReader): Readonly<OpenTarget> {
    const name = this.nameOf(given);
    const target = this.find(name, caller?.panes);
    if (!target) throw new BridgeError("E002", `No session for ${name}. Run \`ai-cli-bridge open ${name}\` first.`);
    const config = caller && this.config(name, caller);
    if (config && !target.chat.busy) target.chat.page.configure(config);
    target.idle?.noteUse();
    return target;
  }

  /** Opens the pane at `url` if it is closed. It returns before the page has loaded. */
  async ensure(config: TargetConfig, { progress }: Pick<Caller, "progress">, url?: string): Promise<OpenTarget> {
    const { name } = config;
    this.open.get(name)?.idle?.noteUse();
    const create = () =>
      this.create(this.throwaways.has(name) ? { ...config, throwaway: true } : config, url, (message) =>
        progress({ type: "warning", message }),
      );
    return this.change(name, async () => this.open.get(name) ?? create());
  }

  /** As `ensure`, and waits for the first page. A page that failed to load is found out by whoever needs it. */
  async loaded(config: TargetConfig, call: Caller & { panes?: OwnPanes }, url?: string): Promise<Chat> {
    const own = call.panes?.get(config.name);
    if (own) return own;
    const { chat, loaded } = await abortable(this.ensure(config, call, url), call.signal);
    await abortable(
      loaded.catch(() => {}),
      call.signal,
    );
    return chat;
  }

  close(name: string): Promise<void> {
    this.throwaways.delete(name);
    return this.closePane(name);
  }

  private closePane(name: string): Promise<void> {
    return this.change(name, async () => {
      const target = this.open.get(name);
      if (!target) return;
      this.open.delete(name);
      this.holds.delete(name);
      try {
        await this.background.close({ target: name });
        await target.chat.close();
        await this.opener.discardProfile(target.chat.page.config);
      } finally {
        this.release(target.lock);
        target.chat.page.log.info("Closed.");
        this.parts.events.emit({ type: "pane_closed", target: name });
      }
    });
  }

  async closeAll(): Promise<void> {
    await Promise.allSettled(
      [...new Set([...this.open.keys(), ...this.changing.keys()])].map((name) => this.close(name)),
    );
    await this.capturer.flush();
  }

  /** For a shutdown that can't wait for the panes. */
  releaseLocks(): void {
    for (const lock of this.locks) this.release(lock);
  }

  /** The person's pane is opened too, since it holds the target's lock and is where they sign in. */
  private async openInBackground(config: TargetConfig, url: string, caller: Caller): Promise<Chat> {
    const { signal } = caller;
    const { page } = (await abortable(this.ensure(config, caller), signal)).chat;
    const { log, pace, limit } = page;
    const pane = await this.opener.open(page.asRunning(config), true);
    const chat = new Chat({ pane, config: page.asRunning(config), log, pace, limit }, this.capturer);
    this.created.emit(chat);
    try {
      await chat.page.awaitPace(signal);
      await chat.queue.run(signal, () => load(chat.page, { url }, signal));
      return chat;
    } catch (error) {
      await chat.close();
      throw error;
    }
  }

  private release(lock: Lock): void {
    this.locks.delete(lock);
    lock.release();
  }

  /** A target's openings and closings take turns. */
  private change<Value>(name: string, work: () => Promise<Value>): Promise<Value> {
    const queue = this.changing.get(name) ?? new PQueue({ concurrency: 1 });
    this.changing.set(name, queue);
    return queue.add(work);
  }

  private async create(
    config: TargetConfig,
    url: string | undefined,
    warn: (message: string) => void,
  ): Promise<OpenTarget> {
    const { configs, events } = this.parts;
    const { name } = config;
    const lock = new Lock(configs.paths.locks, name, config.base_url);
    this.locks.add(lock);
    try {
      if (lock.replacedStale) warn(`Removed a stale lock on ${name}.`);
      makePrivateFolder(configs.profile(name)).forEach(warn);
      if (config.throwaway) makePrivateFolder(this.opener.profileOf(config));
      const log = new Log(configs.paths.logs, name, config.log_level);
      log.info(
        `Opening ${name} at ${url ?? config.base_url} on the ${config.host} host; display: ${displayType(process.env)}.`,
      );
      const chat = new Chat(
        { pane: await this.opener.open(config, false), config, log, pace: new Pace(), limit: new UsageLimit() },
        this.capturer,
      );
      this.created.emit(chat);
      const { app } = chat.page.pane.page;
      const loaded = chat.queue.run(neverAborts, async () => {
        if (app) await adopt(chat.page, neverAborts);
        if (!app || url) await load(chat.page, { url: url ?? config.base_url }, neverAborts);
      });
      loaded.catch((error: unknown) => log.warn(toBridgeError(error).message));
      const target: OpenTarget = { chat, lock, openedAt: new Date(), loaded };
      if (app?.started) target.idle = new IdleApp(chat, () => void this.closePane(name).catch(() => {}));
      this.open.set(name, target);
      this.follow(target);
      this.opened.emit(chat);
      events.emit({ type: "pane", pane: chat.info });
      return target;
    } catch (error) {
      if (config.throwaway) await rm(this.opener.profileOf(config), { recursive: true, force: true }).catch(() => {});
      this.release(lock);
      throw error;
    }
  }

  private follow(target: OpenTarget): void {
    const { chat, lock } = target;
    let state = chat.info.state;
    chat.events.on((event) => {
      this.parts.events.emit(event);
      if (event.type !== "pane") return;
      // A sign-in address can hold a secret.
      if (["ready", "replying"].includes(event.pane.state)) lock.follow(event.pane.url);
      if (event.pane.state === "ready" && state !== "ready" && state !== "replying") {
        target.lastAuth = new Date();
        // Cookies are otherwise written every 30 s, and a crash would lose a fresh sign-in.
        chat.page.pane.page.flush().catch(() => {});
      }
      state = event.pane.state;
    });
    chat.page.pane.events.on(({ type }) => {
      if (type === "closed" && this.open.get(chat.name) === target) this.closePane(chat.name).catch(() => {});
    });
  }
}
