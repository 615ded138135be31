import { hash } from "node:crypto";
import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { z } from "zod";
import { writePrivateFile } from "../../../node/write-file";
import { BridgeError } from "../../../shared/errors";
import type { Progress } from "../../../shared/events";
import type { MethodName, Params } from "../../../shared/methods";
import type { CallMethod } from "../../../shared/methods/call-method";
import type { Reply } from "../../../shared/methods/chat";

const lineSchema = z.union([
  /** The run's `nth` ask or save, from 0. An ask that a restart cut short has a line for each of its rounds. */
  z.object({ nth: z.number(), digest: z.string(), job: z.string().optional() }),
  z.object({ used_page: z.literal(true) }),
]);

/** An ask or a save from before the restart. */
interface Earlier {
  digest: string;
  replies: Map<string, Reply>;
}

/** Calls that neither depend on what a page shows nor leave anything in it that a restart would lose. */
const repeatable: MethodName[] = ["new", "load", "screenshot", "jobs.wait"];

const digestOf = (value: unknown) => hash("sha256", JSON.stringify(value)).slice(0, 32);
const notResumed = (cause: string) =>
  new BridgeError(
    "interrupted",
    `The app ended during this run, and ${cause}, so it was not taken up. Nothing was sent again.`,
  );

/**
 * Lets a run go on after a restart without doing anything twice. The run begins again from its first step: asks that it
 * had made are answered from their jobs, and saves are skipped, until it reaches the place where it stopped. The file
 * holds digests and job ids, and no text.
 */
export class RunJournal {
  private readonly earlier: Earlier[] = [];
  /** For each target, the conversation that the run was in, which its fresh pane has yet to load. */
  private readonly conversations = new Map<string, string | null>();
  private count = 0;
  private usedPage = false;
  private strayed = false;

  constructor(
    private readonly path: string,
    /** `{{date}}` and `{{time}}` stay as they were when the run first began. */
    readonly startedAt: Date,
  ) {}

  clear(): void {
    writePrivateFile(this.path, "");
  }

  delete(): void {
    rmSync(this.path, { force: true });
  }

  /** Reads what the run did before a restart, and looks up any reply that was lost sight of. Call it before the run. */
  async recall(call: CallMethod): Promise<void> {
    const lines = this.lines();
    if (lines.some((line) => "used_page" in line)) throw notResumed("what it had done in a page can't be restored");
    for (const line of lines) {
      if ("used_page" in line) continue;
      const { replies } = (this.earlier[line.nth] ??= { digest: line.digest, replies: new Map<string, Reply>() });
      const round = line.job === undefined ? undefined : await call("jobs.wait", { id: line.job }).catch(() => null);
      if (round === null) throw notResumed("the record of one of its prompts is gone");
      for (const reply of round?.replies ?? []) replies.set(reply.target, reply);
    }
  }

  /** Saves a file, unless the run had done so before the restart. */
  saveOnce<Value>(name: string, save: () => Value): Value | undefined {
    const { nth, digest, earlier } = this.next({ save: name });
    if (earlier) return undefined;
    const saved = save();
    this.write({ nth, digest });
    return saved;
  }

  /** Returns `call` with the journal kept for it. */
  around(call: CallMethod): CallMethod {
    const journalled = (method: MethodName, params: Params<MethodName>, options?: Parameters<CallMethod>[2]) => {
      if (method === "ask") return this.ask(params as Params<"ask">, call, options);
      if (method === "new") this.conversations.delete((params as Params<"new">).target ?? "");
      if (!repeatable.includes(method)) return this.usePage(call, params).then(() => call(method, params, options));
      return call(method, params, options);
    };
    return journalled as CallMethod;
  }

  private async ask(params: Params<"ask">, call: CallMethod, options: Parameters<CallMethod>[2]): Promise<Reply[]> {
    const { targets = [] } = params;
    const { nth, digest, earlier } = this.next(params);
    const replies = new Map(earlier?.replies);
    // Only the last ask was cut short. One before it that failed did so by itself, and must fail the same way again.
    const goesOn = nth >= this.earlier.length - 1;
    const unsent = targets.filter((target) => goesOn && !replies.get(target)?.sent);
    for (const { target, sent, conversation_url } of replies.values())
      if (sent) this.conversations.set(target, conversation_url);
    if (unsent.length > 0) {
      for (const target of unsent) {
        if (params.new) this.conversations.delete(target);
        else await this.returnToConversation(target, call);
      }
      let job: string | undefined;
      const progress = (update: Progress) => {
        if (update.type === "job" && job === undefined) this.write({ nth, digest, job: (job = update.job.id) });
        options?.progress?.(update);
      };
      // With `outlive`, a round commits that its prompt may have gone before it presses Send.
      for (const reply of await call("ask", { ...params, targets: unsent, outlive: true }, { ...options, progress }))
        replies.set(reply.target, reply);
    }
    return [...replies.values()];
  }

  private async usePage(call: CallMethod, params: object): Promise<void> {
    if (!this.usedPage) this.write({ used_page: true });
    this.usedPage = true;
    if ("target" in params && typeof params.target === "string") await this.returnToConversation(params.target, call);
  }

  private async returnToConversation(target: string, call: CallMethod): Promise<void> {
    const url = this.conversations.get(target);
    if (url === null) throw notResumed(`its conversation on ${target} has no address to return to`);
    if (url !== undefined) await call("goto", { target, url });
    this.conversations.delete(target);
  }

  private next(action: object) {
    const [nth, digest] = [this.count++, digestOf(action)];
    const earlier = this.earlier[nth];
    // This stays set, or a `retry` would count its way past the journal's end and send everything again.
    this.strayed ||= earlier !== undefined && earlier.digest !== digest;
    if (this.strayed) throw notResumed("its steps or values have changed since");
    // A gap is a try that failed before it did anything. The `retry` around it has to move on as it did then.
    if (!earlier && nth < this.earlier.length) throw new BridgeError("E012", "This try failed before the app ended.");
    return { nth, digest, earlier };
  }

  private lines(): z.infer<typeof lineSchema>[] {
    try {
      const lines = readFileSync(this.path, "utf8").split("\n").filter(Boolean);
      return lines.map((line) => lineSchema.parse(JSON.parse(line)));
    } catch {
      throw notResumed("its journal can't be read");
    }
  }

  private write(line: z.infer<typeof lineSchema>): void {
    appendFileSync(this.path, `${JSON.stringify(line)}\n`, { flush: true });
  }
}
