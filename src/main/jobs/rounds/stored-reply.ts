import { BridgeError, type Reason } from "../../../shared/errors";
import type { StoredExchange, StoredJob } from "../../../shared/job-records";
import type { Reply } from "../../../shared/methods/chat";

/** Whether the site may have a reply, or more of one, that we have not seen. */
export function needsLookUp({ mayHaveGone, reply, lost, url, earlier, digest }: StoredExchange): boolean {
  return mayHaveGone && (!reply || Boolean(lost)) && digest !== undefined && (url ?? earlier) !== undefined;
}

/** A test for the replies of these targets, which leaves out a judge's. Without targets, every reply passes. */
export function isFrom(targets: string[] | undefined) {
  return ({ target, role }: Pick<Reply, "target" | "role">) => !targets || (!role && targets.includes(target));
}

/** What can be said of a round's exchange from its record alone. */
export function storedReply({ job }: StoredJob, exchange: StoredExchange): Reply {
  const { target, reply, mayHaveGone, keepsText, url } = exchange;
  if (reply && (keepsText || reply.blocks.length > 0 || reply.status === "failed")) return reply;
  const failed = (reason: Reason, cause: string, details?: Record<string, unknown>): Reply => ({
    target,
    status: "failed",
    text: "",
    blocks: [],
    conversation_url: reply?.conversation_url ?? url ?? null,
    sent: mayHaveGone || (!reply && job.state === "running"),
    elapsed_ms: reply?.elapsed_ms ?? 0,
    job_id: job.id,
    role: exchange.role,
    error: new BridgeError(reason, cause, details).toJSON(),
  });
  if (reply) {
    const place = url ? `Read it at ${url}.` : "Look for it on the site.";
    return failed(
      "not_kept",
      `${target}'s reply was not kept: history was off, the chat was temporary, or it has been deleted. ${place}`,
    );
  }
  if (job.state === "running")
    return failed("reply_timeout", `${target}'s reply has not ended yet. Run \`ai-cli-bridge wait ${job.id}\`.`, {
      timeout: true,
    });
  if (!mayHaveGone)
    return failed(
      "ended_before_sending",
      `The app ended before the prompt's turn came. Nothing was sent to ${target}.`,
    );
  return failed(
    "interrupted",
    `The app ended while ${target} was replying. It is not sent again; \`ai-cli-bridge wait ${job.id}\` looks for the reply, which needs a display.`,
  );
}
