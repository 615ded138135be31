import PQueue from "p-queue";
import { abortable, within } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import type { TargetConfig } from "../../shared/config";
import { BridgeError, cancelled } from "../../shared/errors";
import { borrowWindow } from "./borrow-window";
import type { Chat } from "./chat";
import type { Session } from "./session";

export interface LeaseRequest {
  /** A session has one pane on each target, and all of its work queues there. */
  owner?: Session;
  /** The page that a new pane loads first. */
  url?: string;
  /** Seconds to wait for a free pane, in place of `working_wait`. */
  timeout?: number;
  /** Use a pane that has done nothing else, and close it afterwards. */
  single?: boolean;
  /**
   * The caller works on the page itself over several calls. The pane then shows nothing of other work, and stays the
   * owner's until this aborts. One signal keeps one pane on each target.
   */
  keepUntil?: AbortSignal;
}

/** A pane that is in use, or is waited for. */
interface Lease {
  target: string;
  owner?: Session;
  users: number;
  chat: Promise<Chat>;
  /** Aborts when the last user has gone, which frees the target's slot. */
  over: AbortController;
}

interface OpenPane {
  owner?: Session;
  keepUntil?: AbortSignal;
  /** Present while nobody uses the pane. */
  idle?: { timer: NodeJS.Timeout };
}

const isNeeded = (chat: Chat, { owner, keepUntil }: OpenPane) => keepUntil?.aborted === false || owner?.needsPane(chat);

/**
 * The panes that are out of sight. At most `max_parallel` of a target's are at work at once. An idle one is taken over
 * by other work or closed, unless a caller keeps it or it holds a session's conversation that has no address.
 */
export class BackgroundPanes {
  private readonly slots = new Map<string, PQueue>();
  private readonly leases = new Set<Lease>();
  /** In the order in which they were last released. */
  private readonly panes = new Map<Chat, OpenPane>();

  constructor(
    private readonly open: (config: TargetConfig, url: string, caller: Caller) => Promise<Chat>,
    private readonly windowOf: (config: TargetConfig, caller: Caller) => Promise<Chat>,
  ) {}

  async use<Value>(
    config: TargetConfig,
    request: LeaseRequest,
    caller: Caller,
    work: (chat: Chat) => Promise<Value>,
  ): Promise<Value> {
    if (config.host === "app") return borrowWindow(await this.windowOf(config, caller), request, caller, work);
    const { owner } = request;
    const shared = owner && [...this.leases].find((lease) => lease.owner === owner && lease.target === config.name);
    const lease = shared ?? this.lease(config, request, caller);
    lease.users++;
    try {
      const chat = await abortable(lease.chat, caller.signal);
      if (request.keepUntil) this.keep(chat, request.keepUntil);
      return await work(chat);
    } finally {
      if (--lease.users === 0) await this.release(lease, config, request);
    }
  }

  /** Closes a target's panes, or a session's, and fails the work that waits for one. */
  async close(which: { target: string } | { owner: Session }): Promise<void> {
    const matches = (target: string, owner?: Session) =>
      "target" in which ? which.target === target : which.owner === owner;
    for (const { target, owner, over } of this.leases)
      if (matches(target, owner)) over.abort(new BridgeError("pane_closed", `${target} was closed. Open it again.`));
    const chats = [...this.panes].flatMap(([chat, { owner }]) => (matches(chat.name, owner) ? [chat] : []));
    await Promise.all(chats.map((chat) => this.closePane(chat)));
  }

  private lease(config: TargetConfig, request: LeaseRequest, { progress }: Caller): Lease {
    const over = new AbortController();
    const caller = { signal: over.signal, progress };
    const chat = this.takeSlot(config, request, caller).then(() => this.paneFor(config, request, caller));
    const lease = { target: config.name, owner: request.owner, users: 0, chat, over };
    this.leases.add(lease);
    return lease;
  }

  /** Resolves once one of the target's slots is free, and holds it until the signal aborts. */
  private async takeSlot(config: TargetConfig, { timeout }: LeaseRequest, { signal, progress }: Caller): Promise<void> {
    const { name, max_parallel, timeouts } = config;
    const slots = this.slots.get(name) ?? new PQueue();
    this.slots.set(name, slots);
    slots.concurrency = max_parallel;
    if (slots.pending >= max_parallel)
      progress({
        type: "step",
        target: name,
        message: `Waiting for one of ${name}'s ${max_parallel} background panes`,
      });
    const granted = Promise.withResolvers<void>();
    const hold = () => {
      granted.resolve();
      return new Promise<never>(() => {});
    };
    slots.add(hold, { signal }).catch(granted.reject);
    const seconds = timeout ?? timeouts.working_wait;
    const late = () =>
      new BridgeError(
        "site_busy",
        `All ${max_parallel} of ${name}'s background panes were still busy after ${seconds} s. Nothing was sent. See \`ai-cli-bridge jobs\`, or raise max_parallel.`,
      );
    await within(seconds * 1000, late, signal, (signal) => abortable(granted.promise, signal));
  }

  private async paneFor(config: TargetConfig, request: LeaseRequest, caller: Caller): Promise<Chat> {
    const { owner, url, single, keepUntil } = request;
    const ofTarget = [...this.panes].filter(([chat]) => chat.name === config.name);
    const idle = ofTarget.filter(([chat, { idle }]) => idle && !chat.page.closed);
    const spare = idle.filter(([chat, pane]) => !isNeeded(chat, pane));
    const own = owner && idle.find(([, pane]) => pane.owner === owner);
    // Another session's pane is taken only when there is no room for a new one, since it would have to load again.
    const full = ofTarget.length - (idle.length - spare.length) >= config.max_parallel;
    const wantsUnused = single || (keepUntil && !own);
    const [reused] = own ?? spare.find(([, pane]) => full || (!pane.owner && !wantsUnused)) ?? [];
    if (reused) this.claim(reused, owner);
    if (reused && !wantsUnused) return reused;
    if (reused) await this.closePane(reused);

    const chat = await this.open(config, url ?? config.base_url, caller);
    this.claim(chat, owner);
    chat.page.changed.on(() => {
      this.panes.get(chat)?.owner?.follow(chat.name, chat.page.transcript);
      if (chat.page.closed) this.panes.delete(chat);
    });
    return chat;
  }

  private claim(chat: Chat, owner: Session | undefined): void {
    const pane = this.panes.get(chat);
    clearTimeout(pane?.idle?.timer);
    this.panes.set(chat, { owner, keepUntil: pane?.keepUntil });
  }

  private keep(chat: Chat, until: AbortSignal): void {
    for (const [other, pane] of this.panes) {
      if (other === chat) pane.keepUntil = until;
      else if (other.name === chat.name && pane.keepUntil === until) pane.keepUntil = undefined;
    }
  }

  private async release(lease: Lease, config: TargetConfig, { single }: LeaseRequest): Promise<void> {
    this.leases.delete(lease);
    // The pane must be idle before its slot is free, or the next in line would open another.
    const ready = await Promise.race([lease.chat, Promise.resolve(undefined)]).catch(() => undefined);
    if (ready && !single) this.rest(ready, config);
    lease.over.abort(cancelled());
    const chat = await lease.chat.catch(() => undefined);
    if (chat && (single || !ready)) await this.closePane(chat);
  }

  private rest(chat: Chat, config: TargetConfig): void {
    const pane = this.panes.get(chat);
    if (!pane) return;
    const isInUse = () => !chat.page.closed && (chat.busy || isNeeded(chat, pane));
    const closeIfFree = () => (isInUse() ? timer.refresh() : void this.closePane(chat));
    const timer: NodeJS.Timeout = setTimeout(closeIfFree, config.timeouts.background_idle * 1000).unref();
    pane.idle = { timer };
    this.panes.delete(chat);
    this.panes.set(chat, pane);
  }

  private async closePane(chat: Chat): Promise<void> {
    clearTimeout(this.panes.get(chat)?.idle?.timer);
    if (this.panes.delete(chat)) await chat.close().catch((error: unknown) => chat.page.log.error(error));
  }
}
