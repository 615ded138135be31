import type { Chat } from "../../sessions/chat";
import type { OpenTargets } from "../../sessions/open-targets";
import type { FlowCaller } from "./flow-caller";
import { flowTimings } from "./timings";

/** The background panes that one flow has to itself, one on each of its targets, until it ends. */
export class WorkerPanes {
  readonly chats = new Map<string, Chat>();
  private readonly ended = Promise.withResolvers<void>();
  private readonly leases: Promise<unknown>[] = [];

  constructor(
    private readonly targets: OpenTargets,
    private readonly call: FlowCaller,
  ) {}

  /** Takes them in name order, so that two flows can't each hold a pane that the other is waiting for. */
  async reserve(names: string[]): Promise<void> {
    for (const name of names.toSorted()) await this.take(name, flowTimings.paneQueue / 1000);
  }

  async take(name: string, timeout?: number): Promise<void> {
    if (this.chats.has(name)) return;
    const { targets, call } = this;
    const taken = Promise.withResolvers<Chat>();
    const lease = targets.background.use(targets.config(name, call), { single: true, timeout }, call, (chat) => {
      taken.resolve(chat);
      return this.ended.promise;
    });
    this.leases.push(lease.catch(taken.reject));
    this.chats.set(name, await taken.promise);
  }

  async release(): Promise<void> {
    this.ended.resolve();
    await Promise.all(this.leases);
  }
}
