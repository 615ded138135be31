import { randomUUID } from "node:crypto";
import { BridgeError, type CallOptions, type Progress } from "../../client";
import { Emitter } from "../../node/emitter";
import { toBridgeError } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import { DryRunPlan } from "../outcomes";

/** One target's reply, which may outlast the tool call that asked for it. */
export interface AwaitedReply {
  target: string;
  sent: boolean;
  outcome?: Reply | DryRunPlan | BridgeError;
  done: Promise<unknown>;
  cancel: () => void;
  updates: Emitter<Progress>;
}

const maxHandles = 50;

export function startAwaiting(
  target: string | undefined,
  work: (options: CallOptions) => Promise<Reply | undefined>,
): AwaitedReply {
  const controller = new AbortController();
  const onProgress = (update: Progress) => {
    if (update.type === "sending" || update.type === "sent")
      Object.assign(awaited, { sent: true, target: update.target });
    if (update.type === "text") awaited.target = update.target;
    awaited.updates.emit(update);
  };
  const awaited: AwaitedReply = {
    target: target ?? "",
    sent: false,
    updates: new Emitter(),
    cancel: () => controller.abort(),
    done: work({ signal: controller.signal, onProgress })
      .catch((error: unknown) => (error instanceof DryRunPlan ? error : toBridgeError(error)))
      .then((outcome) => (awaited.outcome = outcome)),
  };
  return awaited;
}

/** Returns when all have ended, the time is up or the caller cancels. */
export async function waitForReplies(
  all: AwaitedReply[],
  seconds: number,
  { signal, onProgress }: Required<CallOptions>,
) {
  const stops = all.map(({ updates }) => updates.on(onProgress));
  let timer: NodeJS.Timeout | undefined;
  await new Promise((resolve) => {
    timer = setTimeout(resolve, signal.aborted ? 0 : seconds * 1000);
    signal.addEventListener("abort", resolve);
    void Promise.all(all.map(({ done }) => done)).then(resolve);
  });
  clearTimeout(timer);
  for (const stop of stops) stop();
}

export class Handles {
  private readonly kept = new Map<string, AwaitedReply[]>();

  add(replies: AwaitedReply[]): string {
    for (const [handle, old] of this.kept) {
      if (this.kept.size >= maxHandles && old.every(({ outcome }) => outcome)) this.kept.delete(handle);
    }
    const handle = randomUUID().slice(0, 13);
    this.kept.set(handle, replies);
    return handle;
  }

  get(handle: string): AwaitedReply[] {
    const replies = this.kept.get(handle);
    if (replies) return replies;
    throw new BridgeError("E014", `There is no handle "${handle}". Call wait with a target for its latest reply.`);
  }
}
