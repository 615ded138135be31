import { abortable } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import type { TargetConfig } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import type { LivePage } from "../conversation/live-page";
import { arrive, type Place } from "../conversation/navigation";
import type { Transcript } from "../conversation/transcript";
import type { Attachment } from "../send/attachment-file";
import { pickModel } from "../send/model-picker";
import { Outgoing } from "../send/outgoing";
import { collect, type Waiting } from "./collect";
import { Exchange } from "./exchange";
import type { ExchangePane } from "./exchange-pane";
import { keepRecord, type RecordWriter } from "./record";
import { replyOf } from "./result";

export interface AskRequest extends Waiting {
  /** With the caller's own overrides. */
  config: TargetConfig;
  prompt: string;
  files: Attachment[];
  paced: boolean;
  model?: string;
  /** Without it, the conversation that the pane is in when the exchange is queued. */
  place?: Place;
  record?: RecordWriter;
}

/** Sends one prompt in its turn and returns its reply. It never throws: a failure is part of the reply. */
export async function ask(pane: ExchangePane, request: AskRequest, caller: Caller): Promise<Reply> {
  const exchange = new Exchange(pane.page);
  const reply = await run(pane, exchange, request, caller).catch((error: unknown) => {
    exchange.fail(error);
    return replyOf(exchange);
  });
  if (reply.error) pane.page.log.warn(`${reply.error.code} ${reply.error.message}`);
  const { ending } = exchange.state;
  if (ending?.kind === "error" && ending.error.code === "E000") pane.page.log.error(ending.error);
  await pane.exchanges.runHooks(exchange, reply, caller);
  return reply;
}

async function run(pane: ExchangePane, exchange: Exchange, request: AskRequest, caller: Caller): Promise<Reply> {
  const { page, queue } = pane;
  const queuedIn = request.place || isBlank(page.transcript) ? undefined : page.transcript;
  const signal = AbortSignal.any([caller.signal, exchange.signal]);
  const waitAnew = () => exchange.tell({ type: "waiting", until: deadlineOf(exchange, request) });
  waitAnew();
  // Without --timeout, a prompt waits for as long as the queue keeps moving.
  const stopRenewing = request.timeout === undefined ? queue.advanced.on(waitAnew) : () => {};
  try {
    return await queue.run(signal, async () => {
      stopRenewing();
      const outgoing = await prepare(pane, exchange, request, queuedIn, { signal, progress: caller.progress });
      caller.progress({ type: "sending", target: page.config.name });
      // From here on a cancel can't undo the send, so it is seen through.
      await page.bearingBusyPage(() => pane.exchanges.send(exchange, outgoing, request.timeout));
      if (exchange.state.delivery === "no") return replyOf(exchange);
      if (exchange.state.delivery === "yes") caller.progress({ type: "sent", target: page.config.name });
      return collect(pane, exchange, request, caller, { stopsOnCancel: true });
    });
  } finally {
    stopRenewing();
  }
}

function deadlineOf({ clock }: Exchange, { timeout, config }: AskRequest): number {
  return clock.now() + (timeout ?? config.timeouts.response_wait) * 1000;
}

/** Goes to the prompt's conversation and fills the composer. If it throws, the composer is as the person left it. */
async function prepare(
  pane: ExchangePane,
  exchange: Exchange,
  request: AskRequest,
  queuedIn: Transcript | undefined,
  { signal, progress }: Caller,
): Promise<Outgoing> {
  const { page } = pane;
  const { place, model, files, paced, record } = request;
  const prompt = request.prompt.replace(/\r\n?/g, "\n").toWellFormed();
  await awaitEarlierReply(pane, exchange, request, signal);
  page.configure(request.config);
  // Going to another conversation would take the person's draft with it.
  const earlierDraft = place ? await Outgoing.draftIn(page, signal) : undefined;
  await arrive(page, place, signal);
  await awaitEarlierReply(pane, exchange, request, signal);

  const intended = queuedIn ?? page.transcript;
  requireConversation(page, intended);
  if (typeof place === "object" && page.transcript.turns.length === 0) {
    throw new BridgeError(
      "not_ready",
      `${page.config.name} shows no turns at ${place.url}. Nothing was sent. Check in its pane that the conversation still exists.`,
    );
  }
  if (model) await pickModel(page, model, signal);
  page.log.info(`Sending ${prompt.length} characters and ${files.length} files.`);
  page.log.trace(`Prompt: ${prompt}`);
  const lastChecks = async () => {
    if (record) await keepRecord(exchange, record, signal);
    await page.refresh(signal);
    requireConversation(page, intended);
  };
  return page.withHeartbeat(() =>
    Outgoing.prepare(pane, { prompt, files, paced, earlierDraft, lastChecks }, { signal, progress }),
  );
}

/** A prompt sent into a reply in progress would stop it, or be dropped. */
async function awaitEarlierReply(
  { exchanges }: ExchangePane,
  exchange: Exchange,
  request: AskRequest,
  signal: AbortSignal,
): Promise<void> {
  const until = (request.timeout !== undefined && exchange.state.deadline) || deadlineOf(exchange, request);
  exchange.tell({ type: "waiting", until });
  for (let earlier; (earlier = exchanges.inProgress);) {
    earlier.tell({ type: "pane_wanted", until });
    await abortable(earlier.ended, signal);
  }
  await abortable(exchanges.settled, signal);
  exchange.tell({ type: "pane_free" });
}

const isBlank = ({ turns, siteId }: Transcript) => turns.length === 0 && !siteId;

function requireConversation({ transcript, config }: LivePage, intended: Transcript): void {
  const stillThere =
    transcript === intended ||
    (intended.siteId ? intended.siteId === transcript.siteId : isBlank(intended) && transcript.turns.length === 0);
  if (stillThere) return;
  throw new BridgeError(
    "E012",
    `${config.name} left the conversation before the prompt's turn came. Nothing was sent. Go back to it, then retry.`,
  );
}
