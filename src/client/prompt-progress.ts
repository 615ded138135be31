import type { Failure } from "../shared/errors";
import type { Progress } from "../shared/events";
import type { Reply } from "../shared/methods/chat";
import { isPlaceholder } from "../shared/placeholder";
import type { Disconnection } from "./connection-lost";

/** Follows one `ask` or `send`, so that each target still gets a reply if the connection is lost. */
export class PromptProgress {
  private readonly startedAt = Date.now();
  private requested: string[];
  /** The targets on which Send may have been pressed, each with its text so far. */
  private readonly texts = new Map<string, string>();
  private jobId?: string;
  private readonly finished = new Map<string, Reply>();

  constructor(
    private readonly method: "ask" | "send",
    params: { targets?: unknown; target?: unknown },
  ) {
    const names = [params.targets ?? params.target].flat().filter((name) => typeof name === "string");
    this.requested = [...new Set(names.map((name) => name.trim().toLowerCase()))];
  }

  record(update: Progress): void {
    if (update.type === "job") {
      this.jobId = update.job.id;
      // A group, a session or a template may have chosen the targets.
      this.requested = update.job.targets ?? this.requested;
    }
    if (update.type === "reply" && !update.reply.role) this.finished.set(update.reply.target, update.reply);
    if (update.type === "text") this.texts.set(update.target, isPlaceholder(update.text) ? "" : update.text);
    if (update.type === "sending" || update.type === "sent")
      this.texts.set(update.target, this.texts.get(update.target) ?? "");
  }

  /** The call's result. `reliable` says that every press of Send would have been reported by now. */
  resultAfter(disconnection: Disconnection, reliable: boolean): Reply | Reply[] | undefined {
    const reported = [...new Set([...this.texts.keys(), ...this.finished.keys()])];
    // Without a name the app chose the target, and it may have gone before saying which.
    const targets = this.requested.length > 0 ? this.requested : [reported[0] ?? ""];
    // The app also normalises punctuation in names, so a report under another name may be about any of these.
    const certain = reliable && reported.every((name) => targets.includes(name));
    const replies = targets.map((target): Reply => {
      const text = this.texts.get(target) ?? "";
      const sent = this.texts.has(target) || !certain;
      return (
        this.finished.get(target) ?? {
          target,
          status: text ? "partial" : "failed",
          text,
          blocks: text ? [{ type: "text", text }] : [],
          conversation_url: null,
          sent,
          elapsed_ms: Date.now() - this.startedAt,
          job_id: this.jobId,
          error: sent ? mayHaveGone(disconnection, target, this.jobId) : neverSent(disconnection, target),
        }
      );
    });
    return this.method === "ask" ? replies : replies[0];
  }
}

/**
 * E012 and not E002, because E002 tells callers that a retry can help, and here a retry could send the prompt twice.
 */
function mayHaveGone({ reason, message }: Disconnection, target: string, jobId?: string): Failure {
  const look = jobId
    ? `\`ai-cli-bridge wait ${jobId}\` looks for its reply.`
    : `Open it with \`ai-cli-bridge open ${target || "TARGET"}\` and look for the conversation there.`;
  return {
    code: "E012",
    message: `${message} ${target || "The site"} may already have the prompt, so don't send it again yet. ${look}`,
    details: { reason },
  };
}

function neverSent({ reason, message }: Disconnection, target: string): Failure {
  const site = target || "the site";
  return {
    code: "E002",
    message: `${message} Nothing was sent to ${site}, so it is safe to ask ${site} again.`,
    details: { reason },
  };
}
