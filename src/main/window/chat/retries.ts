import { BridgeError } from "../../../shared/errors";
import type { StoredExchange } from "../../../shared/job-records";
import type { WindowParams } from "../../../shared/window";
import { roundRequest } from "../../handlers/round-request";
import type { RoundRequest } from "../../jobs/rounds/rounds";
import { asCall, keepsText, type ChatContext } from "./context";
import { writtenFor } from "./send-prompt";

/** Sends a failed exchange's prompt again, once, to its own target and the conversation that it was written for. */
export class Retries {
  private readonly starting = new Set<string>();

  constructor(private readonly context: ChatContext) {}

  /** A second call for the same exchange does nothing. */
  async retry(which: WindowParams<"retry">): Promise<void> {
    const key = `${which.id} ${which.position}`;
    if (this.starting.has(key)) return;
    this.starting.add(key);
    await this.start(which).finally(() => this.starting.delete(key));
  }

  private async start({ id, position, inNewConversation }: WindowParams<"retry">): Promise<void> {
    const { context } = this;
    const { jobs, sessions, rounds } = context.services;
    const { job, exchanges } = await jobs.find(id);
    const exchange = exchanges[position];
    if (exchange?.retried) return;
    if (!exchange?.retry || exchange.prompt === undefined || job.session === undefined)
      throw new BridgeError("not_kept", "This prompt was not kept, so it can't be sent again. Write it anew.");
    if (exchange.reply ? exchange.reply.status === "complete" : job.state === "running") return;
    const { target, prompt, retry, schema } = exchange;
    const session = await sessions.require(job.session);

    await asCall(context, "ask", { targets: [target], prompt, attach: retry.files }, async (params, call) => {
      const message = await roundRequest(context.services, params, call);
      const answer = schema && new (await import("../../jobs/prompts/json-answer")).JsonAnswer(schema);
      if (inNewConversation) await session.reset([target]);
      const record = { ...retry, ...(inNewConversation && writtenFor(session, target)) };
      const inSession = record.serial === session.serialOn(target);
      // A conversation that the session has since left is reached out of sight, so that the pane stays where it is.
      const where = inSession ? { session } : { background: true, outlivesCaller: true, place: formerPlace(exchange) };
      const share = {
        pane: inSession ? ("session" as const) : undefined,
        record: { retry: record, keepsText: keepsText(context, target) },
      };
      const about = { session: session.name, origin: job.origin, about: job.about, retry_of: job.retry_of ?? id };
      // The mark is written first, so that not even a crash can leave a prompt that went with its Retry button.
      await jobs.mark(id, position, { retried: true });
      rounds.start({ ...message, ...where, answer, window: { about, shares: { [target]: share } } }, call);
    });
  }
}

function formerPlace({ retry, url = retry?.url, reply }: StoredExchange): RoundRequest["place"] {
  if (retry?.opens && !reply?.blocks.length) return "new";
  if (url) return { url };
  throw new BridgeError(
    "conversation_lost",
    "The conversation that this prompt was for is gone. Send it in a new one.",
  );
}
