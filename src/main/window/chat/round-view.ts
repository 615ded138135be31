import { basename } from "node:path";
import type { StoredExchange, StoredJob } from "../../../shared/job-records";
import type { Job } from "../../../shared/methods/jobs";
import type { ExchangeView, RoundView } from "../../../shared/window-chat";
import type { Round } from "../../jobs/rounds/round";
import { needsLookUp } from "../../jobs/rounds/stored-reply";

function statusOf(job: Job, { reply, keepsText, mayHaveGone }: StoredExchange): ExchangeView["status"] {
  if (!reply) return job.state !== "running" ? "interrupted" : mayHaveGone ? "replying" : "sending";
  return keepsText || reply.blocks.length > 0 || reply.status === "failed" ? reply.status : "not_kept";
}

function exchangeView(job: Job, exchange: StoredExchange, position: number, running?: Round): ExchangeView {
  const { target, role, reply, retry, prompt, best, dismissed, retried } = exchange;
  const status = statusOf(job, exchange);
  const failed = status === "failed" || status === "partial" || status === "interrupted";
  const text = reply ? "" : running?.textSoFar(exchange);
  return {
    id: job.id,
    position,
    target,
    role,
    startedAt: job.started_at,
    status,
    blocks: text ? [{ type: "text", text }] : (reply?.blocks ?? []),
    model: reply?.model,
    elapsedMs: reply?.elapsed_ms,
    sent: exchange.mayHaveGone,
    stopped: failed && Boolean(exchange.stopped),
    error: reply?.error,
    canRetry: failed && !retried && retry !== undefined && prompt !== undefined,
    canLookUp: failed && job.state !== "running" && needsLookUp(exchange),
    best,
    dismissed,
    retried,
  };
}

/** A round as the window shows it. `running` supplies the text of its replies in progress. */
export function roundView({ job, exchanges }: StoredJob, running?: Round): RoundView {
  const asked = exchanges.find(({ prompt, role }) => prompt !== undefined && !role);
  return {
    id: job.id,
    session: job.session,
    origin: job.origin,
    about: job.about,
    retryOf: job.retry_of,
    startedAt: job.started_at,
    prompt: asked?.prompt,
    files: asked?.retry?.files.map((path) => basename(path)) ?? asked?.reply?.attachments ?? [],
    exchanges: exchanges.map((exchange, position) => exchangeView(job, exchange, position, running)),
  };
}
