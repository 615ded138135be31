import { abortable, neverAborts, within } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { textOf } from "../../shared/content";
import { cancelled, hasReason, messageOf, toBridgeError, type BridgeError } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import type { LivePage } from "../conversation/live-page";
import { notFound } from "../conversation/not-found";
import { pageTimings } from "../conversation/timings";
import { fetchBlocks } from "../reader/fetch-blocks";
import { textInFrames } from "../reader/frame-progress";
import { openQuestions, outlivedAlarms } from "../reply/page-failure";
import { isWorking } from "../reply/patience";
import { timings } from "../reply/timings";
import type { Exchange } from "./exchange";
import type { ExchangePane } from "./exchange-pane";
import { recordModel } from "./model";
import { addressOf, replyOf, timedOut } from "./result";
import { pressStop, stopRetrying } from "./stop";
import { redact } from "../vault/redaction";

export interface Waiting {
  /** Seconds, in place of `response_wait`. */
  timeout?: number;
  stream?: boolean;
  /** The pane won't stay in this conversation, so the reply is held back until the site has given its real address. */
  needsAddress?: boolean;
}

interface Collecting {
  /** The caller sent the prompt, so their cancel stops the site's reply too. */
  stopsOnCancel?: boolean;
  /** The caller's turn in the pane's queue is still running. */
  hasPane?: boolean;
  /** Nobody is waiting any more, so a page that hangs is ended as any other is. */
  unattended?: boolean;
  /** The person sent the prompt, so nothing in their page is pressed. */
  passive?: boolean;
  /** How much of the time-out has been used already. */
  spentMs?: number;
}

/** Waits for an exchange to end or the caller's time to run out, completes the reply's blocks, and archives it. */
export async function collect(
  pane: ExchangePane,
  exchange: Exchange,
  waiting: Waiting,
  caller: Caller,
  options: Collecting = {},
): Promise<Reply> {
  const { page, capturer } = pane;
  const interruption = await awaitEnd(exchange, waiting, caller, options);
  const { ending } = exchange.state;
  if (ending && "retrying" in ending && ending.retrying && !options.passive) await stopRetrying(exchange);
  if (ending) await pane.exchanges.settled;
  if (ending?.kind === "complete") await completeBlocks(pane, exchange, caller.signal, options);
  // Where the pane went decides the advice, and a sign-in form takes a moment to show.
  const arrived = () => page.signedOut || page.signals.composer !== "missing";
  if (ending?.kind === "left") await page.until(pageTimings.signInForm, caller.signal, arrived).catch(() => {});

  const shown = replyOf(exchange, interruption);
  const inFrame = ending?.kind === "complete" && exchange.workedInFrame;
  const reply = redact(inFrame ? await withReport(page, shown, caller.signal) : shown);
  reply.model = await recordModel(exchange, caller.signal);
  if (reply.prompt_changed) caller.progress({ type: "warning", target: reply.target, message: reply.prompt_changed });
  if (reply.alternatives) {
    const message = `${reply.target} offers ${reply.alternatives.length} answers to choose from. This is the first; --json has all of them.`;
    caller.progress({ type: "warning", target: reply.target, message });
  }
  const { watch } = exchange.state;
  for (const words of ending?.kind === "complete" && watch ? outlivedAlarms(watch) : []) {
    const message = `${reply.target} showed "${words}" during this reply, which was completed all the same.`;
    caller.progress({ type: "warning", target: reply.target, message });
  }
  // A site's own survey looks just like the model's question, so neither is added to the reply.
  for (const words of watch && reply.blocks.length > 0 ? openQuestions(watch) : []) {
    const message = `${reply.target} also asks, outside this reply: "${words}". Answer in its pane, or with your next prompt.`;
    caller.progress({ type: "warning", target: reply.target, message });
  }
  if (ending && waiting.needsAddress && reply.blocks.length > 0) {
    await page.awaitRealAddress(caller.signal).catch(() => {});
    reply.conversation_url = addressOf(exchange);
  }
  page.log.info(`Reply ${reply.status} after ${reply.elapsed_ms} ms, ${reply.text.length} characters.`);
  page.log.trace(`Reply: ${reply.text}`);
  try {
    return { ...reply, conversation_id: await capturer.save(page, exchange.transcript) };
  } catch (error) {
    // The reply is still returned, since the caller's copy may be the only one.
    const { code, message } = toBridgeError(error);
    return { ...reply, error: reply.error ?? { code, message: `The reply was not archived. ${message}` } };
  }
}

/** Where a reply's work was done in a frame, the turn's own text only announces it. The answer is in the frame. */
async function withReport({ pane, signals }: LivePage, reply: Reply, signal: AbortSignal): Promise<Reply> {
  try {
    const report = await textInFrames(pane, signals.lastTurn?.frames ?? [], signal);
    const blocks = [...reply.blocks, ...report.map((text) => ({ type: "text" as const, text }))];
    return { ...reply, blocks, text: textOf(blocks) };
  } catch {
    const message = `${reply.target}'s reply is incomplete: its report is in a frame that could not be read. Look at its pane.`;
    return { ...reply, status: "partial", ended_by: undefined, error: { code: "E012", message } };
  }
}

/** Returns why the caller stopped waiting, if that was before the exchange ended. */
async function awaitEnd(
  exchange: Exchange,
  { timeout, stream }: Waiting,
  { signal, progress }: Caller,
  options: Collecting,
): Promise<BridgeError | undefined> {
  const { page } = exchange;
  const report = (text: string) => stream && progress({ type: "text", target: page.config.name, text });
  const stopReporting = exchange.textChanged.on(report);
  if (exchange.reply.length > 0) report(exchange.text);
  try {
    await endWithinTime(exchange, timeout, options, signal);
    return undefined;
  } catch (thrown) {
    const error = toBridgeError(thrown);
    exchange.tell({ type: "gave_up" });
    const wantsStop = options.stopsOnCancel && signal.aborted && !hasReason(thrown, "caller_gone");
    if (wantsStop && (await pressStop(exchange, neverAborts, timings.stop))) return undefined;
    const nothingRead = page.transcript.turns.length === 0 && exchange.state.delivery === "yes";
    return error.reason === "reply_timeout" && nothingRead ? notFound(page, "message_blocks") : error;
  } finally {
    stopReporting();
  }
}

/** Without a time-out, the wait is `response_wait`, and goes on up to `working_wait` while the site is visibly working. */
async function endWithinTime(
  exchange: Exchange,
  timeout: number | undefined,
  { spentMs = 0, unattended }: Collecting,
  signal: AbortSignal,
) {
  const { clock, page } = exchange;
  const { response_wait, working_wait } = page.config.timeouts;
  const began = clock.now() - spentMs;
  const late = () => timedOut(exchange, timeout ?? Math.round((clock.now() - began) / 1000));
  const endsWithin = (ms: number) => within(ms, late, signal, (signal) => abortable(exchange.ended, signal));
  for (let extended = false; ; extended = true) {
    const wait = () => endsWithin(extended ? timings.sample : (timeout ?? response_wait) * 1000 - spentMs);
    try {
      // A page that hangs still shows its spinner, so the hang watchdog is held off only for the caller's own time.
      return await (extended || unattended ? wait() : page.bearingBusyPage(wait));
    } catch (error) {
      const mayExtend = timeout === undefined && clock.now() - began < working_wait * 1000;
      if (!hasReason(error, "reply_timeout") || !mayExtend || !isWorking(exchange.state, clock.now())) throw error;
    }
  }
}

/** Opening an artifact clicks in the page, so it is left out while other work has the pane. */
async function completeBlocks(
  { page, queue }: ExchangePane,
  { transcript, reply }: Exchange,
  parent: AbortSignal,
  { hasPane = false, passive }: Collecting,
): Promise<void> {
  const fetchAll = async (interact: boolean, signal: AbortSignal) => {
    for (const turn of reply) await fetchBlocks(page, transcript, turn, interact, signal);
  };
  await within(timings.completeBlocks, cancelled, parent, (signal) =>
    hasPane || passive || queue.busy ? fetchAll(hasPane, signal) : queue.run(signal, () => fetchAll(true, signal)),
  ).catch((error: unknown) => page.log.debug(`Completing the reply's blocks stopped: ${messageOf(error)}`));
}
