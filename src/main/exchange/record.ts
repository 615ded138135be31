import { toBridgeError } from "../../shared/errors";
import { newestConversations } from "../conversation/sidebar";
import type { Phase } from "../reply/state";
import type { Exchange } from "./exchange";

/** What has to outlive a crash, so that a prompt which may have gone is looked up and never sent again. */
export interface ExchangeRecord {
  phase: Phase;
  /** The conversation's address, once the site has given it one. */
  url?: string;
  /** Until then, the first conversations in the sidebar just before Send, none of which can be this one. */
  earlier?: string[];
}

export type RecordWriter = (record: ExchangeRecord) => void | Promise<void>;

/**
 * Writes an exchange's record now, which must be just before Send, and again at each change of phase or address. If
 * the first write fails this throws, so that nothing is sent without a record.
 */
export async function keepRecord(exchange: Exchange, write: RecordWriter, signal: AbortSignal): Promise<void> {
  const { page } = exchange;
  const addressOf = () => (exchange.transcript.siteId ? exchange.transcript.url : undefined);
  const earlier = addressOf() ? undefined : await newestConversations(page, signal);
  const recordAt = (phase: Phase, url = addressOf()): ExchangeRecord => (url ? { phase, url } : { phase, earlier });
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
