import { randomUUID } from "node:crypto";
import { BridgeError, type CallOptions, type Params } from "../../client";
import { cancelled, hasReason } from "../../shared/errors";
import { DryRunPlan } from "../outcomes";
import type { AppConnection } from "./app-connection";
import { OpenCall, standingOf, type Standing } from "./open-call";

export interface Handled {
  handle: string;
  session?: string;
  replies: Standing[];
  warnings?: string[];
}

interface Waiting extends Required<CallOptions> {
  seconds: number;
}

const temporaryPrefix = "temporary-";
const keptTemporary = 50;
/** However short its wait, an `ask` gives the app this long to name the round, so that its handle lasts. */
const secondsToBegin = 15;
const longestWaitSeconds = 86_400;

/**
 * Gets replies, and gives each result the handle that leads back to them. A handle is the round's job id, which any
 * process can use. A call that has no round, or none yet, gets a temporary handle that only this server knows.
 */
export class Handles {
  private readonly temporary = new Map<string, OpenCall>();

  constructor(private readonly app: AppConnection) {}

  async ask(params: Params<"ask"> & { targets: string[] }, waiting: Waiting): Promise<Handled> {
    const secondsLeft = countdown(waiting.seconds);
    const asking = new OpenCall(params.targets, (options) =>
      this.app.call("ask", { ...params, outlive: true, stream: true }, options),
    );
    await asking.wait("begun", Math.max(waiting.seconds, secondsToBegin), waiting);
    await asking.wait("ended", secondsLeft(), waiting);
    if (asking.outcome instanceof DryRunPlan) throw forEachTarget(asking.outcome);
    const id = asking.jobId;
    const known = () => ({ handle: id ?? this.keep(asking), session: params.session, replies: asking.replies() });
    const goesOn = id && !waiting.signal.aborted && asking.replies().some(({ status }) => status === "pending");
    // The prompt may have gone, so a failure to wait for it must not be reported as a failure to ask.
    const result = goesOn ? await this.round({ id }, { ...waiting, seconds: secondsLeft() }).catch(known) : known();
    if (!waiting.signal.aborted) return result;
    // Cancelling the call itself would also stop the replies in progress.
    if (id) await this.app.call("jobs.stop", { id, unsent_only: true });
    else asking.cancel();
    throw cancelled();
  }

  async wait(handle: string, target: string | undefined, waiting: Waiting): Promise<Handled> {
    const targets = target ? [target] : [];
    if (!handle.startsWith(temporaryPrefix)) return this.round({ id: handle, targets }, waiting);
    const call = this.callOf(handle);
    const secondsLeft = countdown(waiting.seconds);
    await call.wait("begun", waiting.seconds, waiting);
    if (call.jobId) return this.round({ id: call.jobId, targets }, { ...waiting, seconds: secondsLeft() });
    const replies = call.replies().filter((reply) => !target || reply.target === target.toLowerCase());
    if (replies.length > 0) return { handle, replies };
    throw new BridgeError("E014", `Handle ${handle} has no reply from ${target}. Leave out target.`);
  }

  /** The judge may be a target that also answered, so its name doesn't single out its reply. */
  async verdict(handle: string, waiting: Waiting): Promise<Handled> {
    const handled = await this.wait(handle, undefined, waiting);
    const replies = handled.replies.filter(({ role }) => role === "judge");
    if (replies.length > 0) return { ...handled, replies };
    throw new BridgeError("E014", `Handle ${handle} has no reply from a judge. Leave out judge.`);
  }

  /** Whether there was anything to stop. */
  async stop(handle: string, options: Required<CallOptions>): Promise<boolean> {
    const call = handle.startsWith(temporaryPrefix) ? this.callOf(handle) : undefined;
    const id = call ? call.jobId : handle;
    if (!call || id) return (await this.app.call("jobs.stop", { id }, options)).stopped;
    if (call.outcome) return false;
    if (call.alreadySent)
      return (await this.app.call("stop", { target: call.replies()[0]?.target || undefined }, options)).stopped;
    call.cancel();
    await call.wait("ended", secondsToBegin, options);
    return true;
  }

  /** The reply in progress in the person's pane, or else its latest. Whoever asked for it may have had no round. */
  async latestIn(target: string | undefined, waiting: Waiting): Promise<Handled> {
    const params = { target, stream: true, timeout: longestWaitSeconds };
    const work = async (options: CallOptions) => [await this.app.call("wait", params, options)];
    const call = new OpenCall(target ? [target.toLowerCase()] : [], work, true);
    await call.wait("ended", waiting.seconds, waiting);
    if (waiting.signal.aborted) call.cancel();
    return { handle: this.keep(call), replies: call.replies() };
  }

  /** A round by its id, or a session's latest. The app is started only if a reply has to be looked up on its site. */
  async round(which: Pick<Params<"jobs.wait">, "id" | "session" | "targets">, waiting: Waiting): Promise<Handled> {
    const params = { ...which, timeout: waiting.seconds, stream: true };
    const options = { signal: waiting.signal, onProgress: waiting.onProgress };
    const read = () => this.app.callWithoutWindow("archive", "jobs.wait", params, options);
    // Waiting changes nothing, and the round is in the archive, so the app's end need not be the end of the wait.
    const stored = await read().catch((error: unknown) =>
      hasReason(error, "app_closed") ? read() : Promise.reject(error),
    );
    const { job, replies } = stored.needs_app ? await this.app.call("jobs.wait", params, options) : stored;
    if (job.kind !== "round")
      throw new BridgeError("E014", `Job ${job.id} (${job.title}) has no replies. Give a handle from ask.`);
    const running = job.state === "running";
    return { handle: job.id, session: job.session, replies: replies.map((reply) => standingOf(reply, running)) };
  }

  private callOf(handle: string): OpenCall {
    const call = this.temporary.get(handle);
    if (call) return call;
    throw new BridgeError("E014", `Handle "${handle}" has expired. Call wait with a target for its latest reply.`);
  }

  private keep(call: OpenCall): string {
    for (const [handle, { outcome }] of this.temporary)
      if (this.temporary.size >= keptTemporary && outcome) this.temporary.delete(handle);
    const handle = temporaryPrefix + randomUUID().slice(0, 8);
    this.temporary.set(handle, call);
    return handle;
  }
}

function countdown(seconds: number): () => number {
  const end = Date.now() + seconds * 1000;
  return () => Math.max(0, end - Date.now()) / 1000;
}

/** The tool's plan has an action for each target, as its result has a reply for each. */
function forEachTarget({ plan }: DryRunPlan): DryRunPlan {
  const planned_actions = plan.planned_actions.flatMap((action) =>
    action.targets.length < 2
      ? [action]
      : action.targets.map((target) => ({
          ...action,
          targets: [target],
          params: { ...(action.params as object), targets: [target] },
        })),
  );
  return new DryRunPlan({ ...plan, planned_actions });
}
