import { abortable, within } from "../../../node/deadline";
import { Emitter } from "../../../node/emitter";
import type { Caller } from "../../../shared/caller";
import { BridgeError, cancelled, hasReason } from "../../../shared/errors";
import type { Progress } from "../../../shared/events";
import type { StoredExchange } from "../../../shared/job-records";
import type { Reply } from "../../../shared/methods/chat";
import type { Exchange } from "../../exchange/exchange";
import { replyOf, timedOut } from "../../exchange/result";
import { wasLostSightOf } from "../../reply/patience";
import { redact } from "../../vault/redaction";
import { keyOf, type LiveJob } from "../live-job";
import { isFrom, storedReply } from "./stored-reply";

/** One target's share of a round, as the work that carries it out sees it. */
export interface Share extends Caller {
  readonly jobId: string;
  readonly record: StoredExchange;
  /** Changes the record in memory. `save` commits it. */
  note(change: Partial<StoredExchange>): void;
  save(): Promise<void>;
  /** From now on, a waiter whose time runs out is shown this exchange's reply so far. */
  watch(exchange: Exchange): void;
}

interface Part {
  exchange?: Exchange;
  cancel: AbortController;
  done: Promise<void>;
}

/** A round that is running: its exchanges go on whether or not anyone is waiting, and any number of callers may. */
export class Round {
  readonly progress = new Emitter<Progress>();
  /** An exchange's record has changed. */
  readonly changed = new Emitter<void>();
  private readonly parts = new Map<string, Part>();
  private wasCancelled = false;

  constructor(
    readonly live: LiveJob,
    /** How long a waiter who gives no time-out of their own waits, in seconds. */
    private readonly patience: number,
  ) {
    live.signal.addEventListener("abort", () => this.cancel(cancelled(), "all"));
  }

  get id(): string {
    return this.live.job.id;
  }

  /** Whether a reply has gone out of sight, as when its pane left the conversation, so that only a look-up can find it. */
  get hasLostSight(): boolean {
    return [...this.parts.values()].some(({ exchange }) => exchange?.state.ending && wasLostSightOf(exchange.state));
  }

  /** Starts one target's work, which must leave its reply in the record. */
  run(record: StoredExchange, work: (share: Share) => Promise<void>): Promise<void> {
    const { live } = this;
    const key = keyOf(record);
    live.setExchange(record);
    const part: Part = { cancel: new AbortController(), done: Promise.resolve() };
    const current = () => live.exchange(key) ?? record;
    this.parts.set(key, part);
    return (part.done = work({
      jobId: this.id,
      signal: part.cancel.signal,
      // With a schema, only JSON that has been checked counts as the reply's text.
      progress: (update) => {
        if (update.type !== "text" || !current().schema) this.progress.emit(redact(update));
      },
      get record() {
        return current();
      },
      note: (change) => {
        live.setExchange({ ...current(), ...change });
        this.changed.emit();
      },
      save: () => live.save(),
      watch: (exchange) => (part.exchange = exchange),
    }));
  }

  /** Ends the job once every target's work has. */
  async finish(): Promise<void> {
    await Promise.allSettled([...this.parts.values()].map(({ done }) => done));
    const [error] = this.live.record.exchanges.flatMap(({ target, reply }) =>
      reply?.error ? [{ ...reply.error, details: { ...reply.error.details, target } }] : [],
    );
    this.live.end(error ? (this.wasCancelled ? "cancelled" : "failed") : "done", error);
  }

  /** Withdraws the prompts that have not been sent, and with `all`, stops the replies in progress too. */
  cancel(reason: BridgeError, which: "all" | "unsent"): void {
    for (const [key, { exchange, cancel }] of this.parts) {
      if (which === "unsent" && exchange && exchange.state.delivery !== "no") continue;
      const record = this.live.exchange(key);
      if (record && !record.reply && hasReason(reason, "cancelled"))
        this.live.setExchange({ ...record, stopped: true });
      this.wasCancelled = true;
      cancel.abort(reason);
    }
  }

  /** Each reply once it has ended, or as far as it has come when the time is up. Waiting changes nothing. */
  async wait(
    targets: string[] | undefined,
    { timeout, stream }: { timeout?: number; stream?: boolean },
    caller: Caller,
  ) {
    const seconds = timeout ?? this.patience;
    const parts = targets?.flatMap((target) => this.parts.get(keyOf({ target })) ?? []) ?? [...this.parts.values()];
    const wanted = (update: Progress) =>
      (stream || update.type !== "text") && (!("target" in update) || (targets?.includes(update.target ?? "") ?? true));
    const stop = this.progress.on((update) => wanted(update) && caller.progress(update));
    const awaitsJson = this.live.record.exchanges.some(({ schema }) => schema);
    for (const { exchange } of stream && !awaitsJson ? parts : [])
      if (exchange?.text)
        caller.progress(redact({ type: "text", target: exchange.page.config.name, text: exchange.text }));
    const done = parts.length === this.parts.size ? this.live.ended : Promise.all(parts.map((part) => part.done));
    const late = () => new BridgeError("reply_timeout", "");
    try {
      await within(seconds * 1000, late, caller.signal, (signal) => abortable<unknown>(done, signal));
    } catch (error) {
      if (!hasReason(error, "reply_timeout")) throw error;
    } finally {
      stop();
    }
    return this.replies(seconds).filter(isFrom(targets));
  }

  /** The text of a reply in progress. */
  textSoFar(record: StoredExchange): string {
    return record.schema ? "" : redact(this.parts.get(keyOf(record))?.exchange?.text ?? "");
  }

  /** The replies as they stand. `waited` is for the wording of those that have not ended. */
  replies(waited = 0): Reply[] {
    const { record } = this.live;
    return record.exchanges.map((stored) => {
      const { exchange } = this.parts.get(keyOf(stored)) ?? {};
      if (stored.reply || !exchange) return storedReply(record, stored);
      // An exchange that has ended still has its images to fetch and its reply to archive.
      const error = timedOut(exchange, waited).toJSON();
      const soFar = redact(replyOf(exchange));
      return {
        ...soFar,
        // A prompt that is still queued will go, so sending it again would send it twice.
        sent: true,
        ended_by: undefined,
        role: stored.role,
        ...(stored.schema && { text: "" }),
        status: soFar.blocks.length > 0 ? "partial" : "failed",
        error,
      };
    });
  }
}
