import { dirname, resolve } from "node:path";
import { BridgeError } from "../../../shared/errors";
import type { Reply } from "../../../shared/methods/chat";
import type { StepOf } from "./flow-schema";
import type { RunEnvironment } from "./run-environment";

const stillComing = ({ error, job_id }: Reply) => Boolean(error?.details?.timeout && job_id);
const mayHaveGone = (reply: Reply) => reply.sent || stillComing(reply);

/** One performance of an `ask` step. Trying it again sends the prompt only to the targets that surely didn't get it. */
export class AskStep {
  private readonly replies = new Map<string, Reply>();

  constructor(
    private readonly step: StepOf<"ask">,
    private readonly targets: string[],
    private readonly flowFile: string,
    private readonly environment: RunEnvironment,
  ) {}

  /** Whether another try could complete every reply without sending anything twice. */
  get canResume(): boolean {
    return [...this.replies.values()].every((reply) => !reply.error || !reply.sent || stillComing(reply));
  }

  /** Whether any target may have the prompt. */
  get begun(): boolean {
    return [...this.replies.values()].some(mayHaveGone);
  }

  /** Returns each target's whole reply, or throws the first failure. A dry run returns none. */
  async attempt(): Promise<Reply[]> {
    const { environment, replies, targets } = this;
    const awaited = [...replies.values()].filter(stillComing);
    const unsent = targets.filter((target) => {
      const reply = replies.get(target);
      return !reply || !mayHaveGone(reply);
    });
    const arrived = await Promise.allSettled([this.send(unsent), ...awaited.map((reply) => this.awaitRest(reply))]);
    // Every reply is noted before anything is thrown, or the next try would send to a target that has the prompt.
    const settled = arrived.flatMap((one) => (one.status === "fulfilled" ? one.value : []));
    for (const reply of environment.call.dryRun ? [] : settled) {
      replies.set(reply.target, reply);
      environment.noteReply(reply);
    }
    if (this.begun) environment.effects.add();
    for (const one of arrived) if (one.status === "rejected") throw one.reason;
    const all = targets.flatMap((target) => replies.get(target) ?? []);
    const failed = all.find(({ error }) => error);
    if (!failed?.error) return all;
    environment.use(failed.target);
    throw BridgeError.from(failed.error);
  }

  private async send(targets: string[]): Promise<Reply[]> {
    if (targets.length === 0) return [];
    const { environment } = this;
    const { ask: prompt, attach = [], template, params, model, timeout } = this.step;
    const fresh = await environment.beforeAsking(targets);
    const files = attach.map((name) => resolve(dirname(this.flowFile), name));
    const message = { prompt: prompt ?? "", template, params, attach: files, model, timeout };
    return environment.dispatch("ask", { ...message, targets, new: this.step.new ?? (fresh || undefined) });
  }

  private async awaitRest({ job_id: id, target }: Reply): Promise<Reply[]> {
    const { timeout } = this.step;
    return (await this.environment.dispatch("jobs.wait", { id, targets: [target], timeout })).replies;
  }
}
