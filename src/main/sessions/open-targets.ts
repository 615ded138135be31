import { abortable, neverAborts, within } from "../../node/deadline";
import { Emitter } from "../../node/emitter";
import { makePrivateFolder } from "../../node/private-files";
import type { HostName, TargetConfig } from "../../shared/config";
import { BridgeError, toBridgeError } from "../../shared/errors";
import type { AppEvent } from "../../shared/events";
import type { Archive } from "../archive/archive";
import { CdpPane } from "../panes/cdp-pane";
import type { Host } from "../panes/host";
import type { Call } from "../rpc/handler";
import type { Configs } from "../targets/configs";
import { Lock } from "../targets/lock";
import { Log } from "../targets/log";
import { targetName } from "../targets/target-name";
import { Chat } from "./chat";
import { load } from "../conversation/navigation";
import { Pace } from "../targets/pace";

/** A target whose pane is open. */
export interface OpenTarget {
  chat: Chat;
  lock: Lock;
  openedAt: Date;
  /** Settles once the first page has loaded or failed to. */
  loaded: Promise<void>;
  lastAuth?: Date;
  lastDoctor?: Date;
}

export interface OpenTargetsParts {
  configs: Configs;
  archive: Archive;
  events: Emitter<AppEvent>;
  hosts: Record<HostName, Host>;
}

type Caller = Pick<Call, "env" | "progress">;

/** The open panes, their locks, and which target is the current one. */
export class OpenTargets {
  /** The targets whose `open` is in force, the latest last. */
  readonly claims = new Set<string>();
  /** A pane has been made, in sight or not, and is about to load its first page. */
  readonly created = new Emitter<Chat>();
  private readonly open = new Map<string, OpenTarget>();
  private readonly changing = new Map<string, Promise<unknown>>();
  private readonly locks = new Set<Lock>();
  private readonly second = new Set<Chat>();

  constructor(private readonly parts: OpenTargetsParts) {}

  get all(): OpenTarget[] {
    return [...this.open.values()];
  }

  get busy(): boolean {
    return this.all.some(({ chat }) => chat.busy);
  }

  find(name: string): OpenTarget | undefined {
    return this.open.get(name);
  }

  /** That of the latest `open` still in force, else the only open pane. */
  get current(): string | undefined {
    return (
      [...this.claims].findLast((name) => this.open.has(name)) ??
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
  config(given: string | undefined, { env, progress }: Caller): TargetConfig {
    const corrections = this.parts.configs.secureHome();
    const { config, warnings } = this.parts.configs.load(this.nameOf(given), env);
    const page = this.open.get(config.name)?.chat.page;
    for (const message of [...corrections, ...warnings]) progress({ type: "warning", message });
    if (page) page.log.level = config.log_level;
    return page ? { ...config, host: page.config.host } : config;
  }

  /** An open target, with its config brought up to date unless work is using it. */
  require(given: string | undefined, caller?: Caller): OpenTarget {
    const name = this.nameOf(given);
    const target = this.open.get(name);
    if (!target) throw new BridgeError("E002", `No session for ${name}. Run \`ai-cli-bridge open ${name}\` first.`);
    const config = caller && this.config(name, caller);
    if (config && !target.chat.busy) target.chat.page.configure(config);
    return target;
  }

  /** Opens the pane at `url` if it is closed. It returns before the page has loaded. */
  async ensure(config: TargetConfig, { progress }: Pick<Call, "progress">, url = config.base_url): Promise<OpenTarget> {
    const { name } = config;
    return this.change(
      name,
      async () => this.open.get(name) ?? this.create(config, url, (message) => progress({ type: "warning", message })),
    );
  }

  /** As `ensure`, and waits for the first page. A page that failed to load is found out by whoever needs it. */
  async loaded(config: TargetConfig, call: Pick<Call, "progress" | "signal">, url?: string): Promise<Chat> {
    const { chat, loaded } = await abortable(this.ensure(config, call, url), call.signal);
    await abortable(
      loaded.catch(() => {}),
      call.signal,
    );
    return chat;
  }

  /** Runs work in a second, out-of-sight pane on the target's profile, so that the person keeps theirs. */
  async aside<Value>(
    config: TargetConfig,
    call: Pick<Call, "progress" | "signal">,
    work: (chat: Chat) => Promise<Value>,
  ): Promise<Value> {
    const own = await this.loaded(config, call);
    const pane = await this.pane({ ...config, host: own.page.config.host }, true);
    const chat = new Chat({ pane, config, log: own.page.log, archive: this.parts.archive, pace: own.pace });
    this.second.add(chat);
    this.created.emit(chat);
    try {
      await chat.pace.take(config.min_interval_ms, call.signal);
      await chat.exclusively(call.signal, () => load(chat, { url: config.base_url }, call.signal));
      return await work(chat);
    } finally {
      if (this.second.delete(chat)) await chat.close();
    }
  }

  close(name: string): Promise<void> {
    return this.change(name, async () => {
      const target = this.open.get(name);
      if (!target) return;
      this.open.delete(name);
      this.claims.delete(name);
      const seconds = [...this.second].filter((chat) => chat.name === name && this.second.delete(chat));
      try {
        await Promise.all(seconds.map((chat) => chat.close()));
        await target.chat.close();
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
  }

  /** For a shutdown that can't wait for the panes. */
  releaseLocks(): void {
    for (const lock of this.locks) this.release(lock);
  }

  private release(lock: Lock): void {
    this.locks.delete(lock);
    lock.release();
  }

  /** A target's openings and closings take turns. */
  private change<Value>(name: string, work: () => Promise<Value>): Promise<Value> {
    const done = (this.changing.get(name) ?? Promise.resolve()).then(work);
    this.changing.set(
      name,
      done.catch(() => {}),
    );
    return done;
  }

  private pane(config: TargetConfig, outOfSight: boolean) {
    const seconds = config.timeouts.browser_launch;
    const late = () =>
      new BridgeError(
        "E002",
        `${config.name}'s pane did not start within ${seconds} s. Retry, or raise timeouts.browser_launch.`,
      );
    const profile = this.parts.configs.profile(config.name);
    return within(seconds * 1000, late, neverAborts, async (signal) => {
      const page = await abortable(this.parts.hosts[config.host].open({ config, profile, outOfSight, signal }), signal);
      return abortable(CdpPane.on(page), signal);
    });
  }

  private async create(config: TargetConfig, url: string, warn: (message: string) => void): Promise<OpenTarget> {
    const { configs, archive, events } = this.parts;
    const { name } = config;
    const lock = new Lock(configs.paths.locks, name, config.base_url);
    this.locks.add(lock);
    try {
      if (lock.replacedStale) warn(`Removed a stale lock on ${name}.`);
      makePrivateFolder(configs.profile(name)).forEach(warn);
      const log = new Log(configs.paths.logs, name, config.log_level);
      log.info(
        `Opening ${name} at ${url} on the ${config.host} host; display: ${process.env.WAYLAND_DISPLAY ? "Wayland" : "X11"}.`,
      );
      const chat = new Chat({ pane: await this.pane(config, false), config, log, archive, pace: new Pace() });
      this.created.emit(chat);
      const loaded = chat.exclusively(neverAborts, () => load(chat, { url }, neverAborts));
      loaded.catch((error: unknown) => log.warn(toBridgeError(error).message));
      const target: OpenTarget = { chat, lock, openedAt: new Date(), loaded };
      this.open.set(name, target);
      this.follow(target);
      events.emit({ type: "pane", pane: chat.info });
      return target;
    } catch (error) {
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
      if (type === "closed" && this.open.get(chat.name) === target) this.close(chat.name).catch(() => {});
    });
  }
}
