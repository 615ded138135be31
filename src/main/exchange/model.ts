import { within } from "../../node/deadline";
import { cancelled } from "../../shared/errors";
import { pageTimings } from "../conversation/timings";
import type { Exchange } from "./exchange";

/** Finds which model wrote the reply, and puts that in the transcript. */
export async function recordModel(exchange: Exchange, signal: AbortSignal): Promise<string | undefined> {
  const model = (await modelOfReply(exchange, signal)) ?? exchange.model;
  if (model) exchange.transcript.setModel(exchange.reply, model);
  return model;
}

/** A site may answer with another model than its picker shows, so a model named in the turn's markup comes first. */
async function modelOfReply({ page, reply, state }: Exchange, signal: AbortSignal): Promise<string | undefined> {
  const turn = reply.at(-1);
  if (!turn?.mounted || !state.ending) return undefined;
  const params = { ref: turn.ref, attributes: page.config.model_attribute };
  const read = (signal: AbortSignal) => page.pane.call("modelOfTurn", params, signal);
  return within(pageTimings.frameAnswers, cancelled, signal, read).catch(() => undefined);
}
