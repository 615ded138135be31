import { createHash } from "node:crypto";
import { textOf } from "../../shared/content";
import { toBridgeError } from "../../shared/errors";
import { gist } from "../../shared/gist";
import type { Whereabouts } from "../../shared/job-records";
import { newestConversations } from "../conversation/sidebar";
import type { Phase } from "../reply/state";
import type { Exchange } from "./exchange";

/** What has to outlive a crash, so that a prompt which may have gone is looked up and never sent again. */
export interface ExchangeRecord extends Whereabouts {
  phase: Phase;
}

export type RecordWriter = (record: ExchangeRecord) => void | Promise<void>;

/** Stands for a prompt, however it is spaced or marked up, where its text may not be kept. */
export function digestOf(prompt: string): string {
  return createHash("sha256").update(gist(prompt)).digest("hex").slice(0, 16);
}

/**
 * Writes an exchange's record now, which must be just before Send, and again at each change of phase or address. If
 * the first write fails this throws, so that nothing is sent without a record.
 */
export async function keepRecord(exchange: Exchange, write: RecordWriter, signal: AbortSignal): Promise<void> {
  const { page } = exchange;
  const addressOf = () => (exchange.transcript.siteId ? exchange.transcript.url : undefined);
  const earlier = addressOf() ? undefined : await newestConversations(page, signal);
  const { turns, fromStart, siteId } = page.transcript;
  const prompts = turns.filter(({ role }) => role === "user");
  const previous = prompts.at(-1);
  const position = {
    promptsBefore: fromStart || (!siteId && !previous) ? prompts.length : undefined,
    follows: previous && digestOf(textOf(previous.content.blocks)),
  };
  const recordAt = (phase: Phase, url = addressOf()): ExchangeRecord => ({
    phase,
    ...position,
    ...(url ? { url } : { earlier }),
  });
  let written = recordAt("sending");
  await write(written);

  const update = async () => {
    const record = recordAt(exchange.state.phase);
    if (record.phase === "preparing" || (record.phase === written.phase && record.url === written.url)) return;
    written = record;
    await write(record);
  };
  const onChange = () => void update().catch((error: unknown) => page.log.warn(toBridgeError(error).message));
  const stops = [exchange.phaseChanged.on(onChange), page.changed.on(onChange)];
  void exchange.ended.then(() => stops.forEach((stop) => stop()));
}
