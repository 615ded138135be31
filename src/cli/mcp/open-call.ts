import { BridgeError, type CallOptions, type Progress } from "../../client";
import { Emitter } from "../../node/emitter";
import { toBridgeError } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import { DryRunPlan } from "../outcomes";

/** A reply as it stands. A pending one has not ended, and its text and error say nothing yet. */
export type Standing = Pick<Reply, "target" | "sent"> &
  Partial<Omit<Reply, "status">> & { status: Reply["status"] | "pending" };

/** While its job runs, a reply's time-out means only that somebody stopped waiting. */
export function standingOf(reply: Reply, running: boolean): Standing {
  const { target, sent, conversation_url, role, error } = reply;
  return running && error?.details?.timeout ? { target, sent, conversation_url, role, status: "pending" } : reply;
}

/** A call for replies, which may outlast the tool call that made it. */
export class OpenCall {
  /** The round, once the app has begun one. Before that the app may be starting, or asking the person for approval. */
  jobId?: string;
  outcome?: Reply[] | DryRunPlan | BridgeError;
  private readonly sent = new Set<string>();
  private readonly controller = new AbortController();
  private readonly changed = new Emitter<Progress | undefined>();

  constructor(
    private targets: string[],
    work: (options: CallOptions) => Promise<Reply[]>,
    /** The call only waits, for a prompt that was sent before. */
    readonly alreadySent = false,
  ) {
    const onProgress = (update: Progress) => {
      if (update.type === "job") [this.jobId, this.targets] = [update.job.id, update.job.targets ?? []];
      if (update.type === "sending" || update.type === "sent") this.sent.add(update.target);
      if (update.type === "text" && this.targets.length === 0) this.targets = [update.target];
      this.changed.emit(update);
    };
    void work({ signal: this.controller.signal, onProgress })
      .catch((error: unknown) => (error instanceof DryRunPlan ? error : toBridgeError(error)))
      .then((outcome) => {
        this.outcome = outcome;
        this.changed.emit(undefined);
      });
  }

  cancel(): void {
    this.controller.abort();
  }

  /** Returns when the call has ended or come this far, the time is up, or the caller cancels. */
  async wait(until: "begun" | "ended", seconds: number, { signal, onProgress }: Required<CallOptions>): Promise<void> {
    const isOver = () => this.outcome !== undefined || (until === "begun" && this.jobId !== undefined);
    if (isOver() || signal.aborted) return;
    await new Promise<void>((resolve) => {
      const end = () => {
        clearTimeout(timer);
        stop();
        resolve();
      };
      const timer = setTimeout(end, seconds * 1000);
      const stop = this.changed.on((update) => {
        if (update) onProgress(update);
        if (isOver()) end();
      });
      signal.addEventListener("abort", end);
    });
  }

  /** What this call alone knows of the replies. */
  replies(): Standing[] {
    const { outcome } = this;
    if (outcome instanceof DryRunPlan) throw outcome;
    if (Array.isArray(outcome)) return outcome.map((reply) => standingOf(reply, this.jobId !== undefined));
    return (this.targets.length > 0 ? this.targets : [""]).map((target) => ({
      target,
      sent: this.alreadySent || this.sent.has(target),
      status: outcome ? "failed" : "pending",
      error: outcome instanceof BridgeError ? outcome.toJSON() : undefined,
    }));
  }
}
