import type { Caller } from "../../shared/caller";
import type { TargetConfig } from "../../shared/config";
import { textOf } from "../../shared/content";
import { mentions } from "../../shared/echo";
import { BridgeError } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import { siteIdOf } from "../conversation/conversation-url";
import type { LivePage } from "../conversation/live-page";
import { arrive, type Place } from "../conversation/navigation";
import type { Transcript } from "../conversation/transcript";
import type { Attachment } from "../send/attachment-file";
import type { Chosen } from "../send/choices";
import { readComposer } from "../send/composer";
import { Outgoing } from "../send/outgoing";
import { requirePainting } from "../send/painting";
import { isPersonTyping } from "../send/person-keys";
import { requireTemporaryOffer } from "../send/temporary-chat";
import { collect, type Waiting } from "./collect";
import { dismissErrorDialog } from "./error-dialog";
import { Exchange } from "./exchange";
import type { ExchangePane } from "./exchange-pane";
import { keepRecord, type RecordWriter } from "./record";
import { replyOf } from "./result";
import { awaitQuietPane, awaitUsageLimit } from "./take-turn";

export interface AskRequest extends Waiting, Chosen {
  /** With the caller's own overrides. */
  config: TargetConfig;
  prompt: string;
  files: Attachment[];
  paced: boolean;
  /** Without it, the conversation that the pane is in when the exchange is queued. A function is asked in its turn. */
  place?: Place | (() => Place);
  /** Another form of the message, for a composer that can't take this prompt. */
  ifTooLong?: () => Pick<AskRequest, "prompt" | "files">;
  /** Wait out the pause after a usage limit, instead of trying at once. */
  heedsLimit?: boolean;
  /** Runs once the pane is in the prompt's conversation. */
  beforeFill?: () => void;
  record?: RecordWriter;
}

/** Sends one prompt in its turn and returns its reply. It never throws: a failure is part of the reply. */
export async function ask(
  pane: ExchangePane,
  request: AskRequest,
  caller: Caller,
  exchange = new Exchange(pane.page),
): Promise<Reply> {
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
  const queuedIn = request.place || request.temporary || isBlank(page.transcript) ? undefined : page.transcript;
  const signal = AbortSignal.any([caller.signal, exchange.signal]);
  const waitAnew = () => exchange.tell({ type: "waiting", until: deadlineOf(exchange, request) });
  waitAnew();
  // Without --timeout, a prompt waits for as long as the queue keeps moving.
  const stopRenewing = request.timeout === undefined ? queue.advanced.on(waitAnew) : () => {};
  try {
    return await queue.run(signal, async () => {
      stopRenewing();
      try {
        return await sendAndCollect();
      } finally {
        page.keepTemporary(false);
        if (!pane.exchanges.inProgress) await pane.exchanges.choices.restore(caller).catch(() => {});
      }
    });
  } finally {
    stopRenewing();
  }

  async function sendAndCollect(): Promise<Reply> {
    await sendInTurn(pane, exchange, request, queuedIn, { signal, progress: caller.progress });
    if (exchange.state.delivery === "no") return replyOf(exchange);
    if (exchange.state.delivery === "yes") caller.progress({ type: "sent", target: page.config.name });
    return collect(pane, exchange, request, caller, { stopsOnCancel: true, hasPane: true });
  }
}

function deadlineOf({ clock }: Exchange, { timeout, config }: AskRequest): number {
  return clock.now() + (timeout ?? config.timeouts.working_wait) * 1000;
}

/** Takes the pane to the prompt's conversation and sends it there. If this throws, nothing was sent. */
async function sendInTurn(
  pane: ExchangePane,
  exchange: Exchange,
  request: AskRequest,
  queuedIn: Transcript | undefined,
  caller: Caller,
): Promise<void> {
  const { page } = pane;
  const { signal } = caller;
  // An explicit time-out covers the queue and this wait together.
  const until = (request.timeout !== undefined && exchange.state.deadline) || deadlineOf(exchange, request);
  await awaitQuietPane(pane, exchange, until, caller);
  if (request.heedsLimit) await awaitUsageLimit(pane, until, caller);
  page.configure(request.config);
  const { temporary = false } = request;
  if (temporary) requireTemporaryOffer(page);
  const given = typeof request.place === "function" ? request.place() : request.place;
  const place = given ?? (temporary && !page.transcript.temporary ? "new" : undefined);
  // Going to another conversation would take the person's draft with it.
  const earlierDraft = place ? await Outgoing.draftIn(page, signal) : undefined;
  let endTurn: (() => void) | undefined;
  try {
    await goToConversation(pane, place, signal);
    await pane.exchanges.choices.settleTemporary(temporary, caller);
    const [intended, wasUnused] = [queuedIn ?? page.transcript, !page.transcript.hasPrompts];
    endTurn = await awaitTurnToSend(pane, exchange, request, caller);
    if (place === "new" && wasUnused && page.transcript.hasPrompts) {
      throw new BridgeError(
        "conversation_changed",
        `Someone else began ${page.config.name}'s new conversation before the prompt's turn came. Nothing was sent. Retry, or use --session NAME.`,
      );
    }
    const outgoing = await fill(pane, exchange, request, { earlierDraft, intended }, caller);
    caller.progress({ type: "sending", target: page.config.name });
    // From here on a cancel can't undo the send, so sending runs to its end.
    await page.bearingBusyPage(() => pane.exchanges.send(exchange, outgoing, request.timeout));
  } catch (error) {
    if (earlierDraft && !pane.exchanges.inProgress) await Outgoing.returnDraftTo(pane, earlierDraft);
    throw error;
  } finally {
    endTurn?.();
  }
}

async function goToConversation(pane: ExchangePane, place: Place | undefined, signal: AbortSignal): Promise<void> {
  const { page } = pane;
  await dismissErrorDialog(pane, signal);
  await arrive(page, place, signal);
  if (typeof place !== "object") return;
  const { turns, siteId } = page.transcript;
  // A site may answer a deleted conversation's address with its start page, or with the latest conversation.
  const wanted = siteIdOf(place.url, page.config);
  if (turns.length > 0 && (wanted === undefined || wanted === siteId)) return;
  throw new BridgeError(
    "not_ready",
    `${page.config.name} shows ${turns.length > 0 ? "another conversation" : "no turns"} at ${place.url}. Nothing was sent. Check in its pane that the conversation still exists.`,
  );
}

/**
 * Waits out the target's pace before anything is put in the composer, and returns the function that ends this prompt's
 * turn. Meanwhile the person may have begun to type, or another pane may have met a usage limit.
 */
async function awaitTurnToSend(pane: ExchangePane, exchange: Exchange, request: AskRequest, caller: Caller) {
  const { page, exchanges } = pane;
  const until = deadlineOf(exchange, request);
  for (;;) {
    await awaitQuietPane(pane, exchange, until, caller);
    if (request.heedsLimit) await awaitUsageLimit(pane, until, caller);
    const endTurn = await page.pace.reserve(page.config.min_interval_ms, caller.signal);
    const typing = page.config.min_interval_ms > 0 && (await isPersonTyping(page, caller.signal).catch(() => false));
    if (!typing && !exchanges.inProgress && !(request.heedsLimit && page.limit.pauseAt(Date.now()))) return endTurn;
    endTurn();
  }
}

/** Fills the composer. If it throws, the composer is as the person left it. */
async function fill(
  pane: ExchangePane,
  exchange: Exchange,
  request: AskRequest,
  { earlierDraft, intended }: { earlierDraft?: string; intended: Transcript },
  caller: Caller,
): Promise<Outgoing> {
  const { page } = pane;
  const { signal } = caller;
  const { paced, record, ifTooLong } = request;
  const room =
    ifTooLong && Math.min(page.config.max_prompt_chars, (await readComposer(page, signal)).maxLength ?? Infinity);
  const message = ifTooLong && request.prompt.length > (room ?? Infinity) ? ifTooLong() : request;
  const { files } = message;
  const prompt = message.prompt.replace(/\r\n?/g, "\n").toWellFormed();
  requireConversation(page, intended);
  request.beforeFill?.();
  exchange.noteModel(await page.withHeartbeat(() => pane.exchanges.choices.make(request, caller)));
  page.log.info(`Sending ${prompt.length} characters and ${files.length} files.`);
  page.log.trace(`Prompt: ${prompt}`);
  const before = page.transcript.latestPrompt;
  // The person's keys are held back while our prompt stands in the composer, but they can still click Send.
  const wasSentEarly = () => {
    const prompts = page.transcript.turns.filter(({ role }) => role === "user");
    const [previous, latest] = [prompts.at(-2), prompts.at(-1)];
    return latest !== undefined && previous === before && mentions(textOf(latest.content.blocks), prompt);
  };
  const lastChecks = async () => {
    await requirePainting(page, signal);
    if (record) await keepRecord(exchange, record, signal);
    await page.refresh(signal);
    if (wasSentEarly()) throw sentEarly(page);
    requireConversation(page, intended);
    if (request.temporary && !page.transcript.temporary)
      throw new BridgeError(
        "conversation_changed",
        `${page.config.name} left its temporary chat. Nothing was sent. Retry.`,
      );
    page.keepTemporary(Boolean(request.temporary));
  };
  try {
    return await page.withHeartbeat(() =>
      Outgoing.prepare(pane, { prompt, files, paced, earlierDraft, lastChecks }, caller),
    );
  } catch (error) {
    await page.refresh(exchange.signal).catch(() => {});
    if (wasSentEarly()) exchange.tell({ type: "error", error: sentEarly(page), mayHaveGone: true });
    throw error;
  }
}

const sentEarly = ({ config }: LivePage) =>
  new BridgeError(
    "sent_by_hand",
    `Send was clicked in ${config.name}'s pane while this prompt stood in the composer, so it has gone. Don't send it again; look at the pane for its reply.`,
  );

const isBlank = ({ turns, siteId }: Transcript) => turns.length === 0 && !siteId;

function requireConversation({ transcript, config }: LivePage, intended: Transcript): void {
  const stillThere =
    transcript === intended ||
    (intended.siteId ? intended.siteId === transcript.siteId : isBlank(intended) && transcript.turns.length === 0);
  if (stillThere) return;
  throw new BridgeError(
    "conversation_changed",
    `${config.name} left the conversation before the prompt's turn came. Nothing was sent. Go back to it, then retry.`,
  );
}
