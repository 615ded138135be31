import { abortable, eventually, neverAborts, sleep, within } from "../../node/deadline";
import type { TargetConfig } from "../../shared/config";
import { BridgeError, cancelled, messageOf, toBridgeError } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import type { Call } from "../rpc/handler";
import { fetchBlocks } from "../capture/capturer";
import type { Attachment } from "../send/attachments";
import type { Chat } from "../sessions/chat";
import { deliver } from "../send/outgoing";
import { pickModel } from "../send/model-picker";
import { arrive, threadLoaded, type Place } from "../conversation/navigation";
import { notFound } from "../conversation/not-found";
import { replyFrom, replyOf, unsent } from "./result";
import type { Outcome, ReplyWatch } from "./exchange";

export interface Waiting {
  /** Seconds, in place of `response_wait`. */
  timeout?: number;
  stream?: boolean;
}

export interface Exchange extends Waiting {
  /** With the caller's own overrides. */
  config: TargetConfig;
  prompt: string;
  files: Attachment[];
  paced: boolean;
  model?: string;
  /** Without it, the conversation that the pane is in when the exchange is queued. */
  place?: Place;
  /** Runs last before Send is pressed; if it throws, nothing is sent. */
  beforeSend?: () => void | Promise<void>;
}

type Caller = Pick<Call, "signal" | "progress">;

/** One prompt and its reply, in its turn. It never throws: a failure is part of the reply. */
export async function exchange(chat: Chat, request: Exchange, call: Caller): Promise<Reply> {
  const reply = await attempt(chat, request, call);
  for (const step of chat.afterExchange) {
    await step(reply, call.progress).catch((error: unknown) => chat.page.log.warn(messageOf(error)));
  }
  return reply;
}

async function attempt(chat: Chat, request: Exchange, call: Caller): Promise<Reply> {
  const { page, name } = chat;
  const since = Date.now();
  const { transcript: queuedIn } = page;
  const bound = !request.place && (queuedIn.entries.length > 0 || queuedIn.siteId !== undefined);
  const prompt = request.prompt.replace(/\r\n?/g, "\n").toWellFormed();
  let watch: ReplyWatch | undefined;
  try {
    return await chat.exclusively(call.signal, async () => {
      const { signal } = call;
      await idle(chat, request, signal);
      page.configure(request.config);
      // Going to another conversation would take the person's draft with it.
      const composer =
        request.place && page.signals.composer === "ready" && !page.crashed
          ? await page.pane.call("composer", undefined, signal).catch(() => undefined)
          : undefined;
      await arrive(chat, request.place, signal);
      await idle(chat, request, signal);

      const intended = bound ? queuedIn : page.transcript;
      const checkPlace = () => {
        const { transcript } = page;
        const blank = (place: typeof transcript) => place.entries.length === 0 && !place.siteId;
        if (
          transcript === intended ||
          (intended.siteId ? intended.siteId === transcript.siteId : blank(intended) && transcript.entries.length === 0)
        )
          return;
        throw new BridgeError(
          "E012",
          `${name} left the conversation before the prompt's turn came. Nothing was sent. Go back to it, then retry.`,
        );
      };
      checkPlace();
      if (typeof request.place === "object" && page.transcript.entries.length === 0) {
        throw new BridgeError(
          "E002",
          `${name} shows no turns at ${request.place.url}. Nothing was sent. Check in its pane that the conversation still exists.`,
        );
      }
      if (request.model) await pickModel(page, request.model, signal);
      page.log.info(`Sending ${prompt.length} characters and ${request.files.length} files.`);
      page.log.trace(`Prompt: ${prompt}`);
      watch = await responsive(chat, () =>
        deliver(chat, { ...request, prompt, checkPlace, earlierDraft: composer?.text }, signal, call.progress),
      );
      call.progress({ type: "sent", target: name });
      return await collect(chat, watch, request, call, true);
    });
  } catch (thrown) {
    const error = toBridgeError(thrown);
    page.log.warn(`${error.code} ${error.message}`);
    return watch ? replyFrom(page, watch.reply, error, since) : unsent(name, error, page.transcript.url, since);
  }
}

/** Keeps asking the page for signs of life while work goes on, so that one that hangs is ended and fails the work. */
export async function responsive<Value>({ page }: Chat, work: () => Promise<Value>): Promise<Value> {
  const done = new AbortController();
  const probe = setTimeout(function ask() {
    page.refresh(done.signal).then(
      () => probe.refresh(),
      () => {},
    );
  }, 3000);
  try {
    return await work();
  } finally {
    done.abort();
    clearTimeout(probe);
  }
}

/** A prompt sent into a reply in progress would stop it, or be dropped. */
async function idle(chat: Chat, { timeout, config }: Exchange, signal: AbortSignal): Promise<void> {
  const seconds = timeout ?? config.timeouts.response_wait;
  const late = () =>
    new BridgeError(
      "E012",
      `${chat.name} is still busy with an earlier reply after ${seconds} s. Nothing was sent. Run \`ai-cli-bridge wait\` or \`stop\`, then retry.`,
    );
  await within(seconds * 1000, late, signal, async (signal) => {
    while (chat.watch && chat.replying) {
      const { watch } = chat;
      // A reply that never comes would hold the pane for ever; one that is only late would pass for the next prompt's.
      const lost = watch.overdue && Date.now() - watch.startedAt > config.timeouts.response_wait * 900;
      if (lost && !chat.page.signals.spinner && watch.reply.length === 0 && !watch.feed().open) watch.abandon();
      await Promise.race([watch.outcome, sleep(500, signal)]);
    }
    await abortable(chat.tidy, signal);
  });
}

/** Waits for a watched reply, completes its blocks and commits it. With `owned`, a cancel stops the site's reply. */
async function collect(
  chat: Chat,
  watch: ReplyWatch,
  { timeout, stream }: Waiting,
  { signal, progress }: Caller,
  owned: boolean,
): Promise<Reply> {
  const { page, name } = chat;
  const seconds = timeout ?? page.config.timeouts.response_wait;
  const late = () => {
    const state = watch.reply.length > 0 ? "is incomplete: it had not ended" : "had not begun";
    return new BridgeError(
      "E012",
      `${name}'s reply ${state} when the wait timed out after ${seconds} s. Run \`ai-cli-bridge wait -t ${name}\` for the rest, or raise --timeout.`,
      { timeout: true },
    );
  };
  const report = (text: string) => stream && progress({ type: "text", target: name, text });
  const stopReporting = watch.text.on(report);
  if (watch.reply.length > 0) report(watch.replyText);
  let outcome: Outcome;
  try {
    outcome = await within(seconds * 1000, late, signal, (signal) => abortable(watch.outcome, signal));
  } catch (thrown) {
    const error = toBridgeError(thrown);
    watch.overdue = true;
    outcome = { kind: "failed", error };
    if (owned && signal.aborted && !error.details?.caller_gone && (await stopReply(chat, neverAborts)))
      outcome = await watch.outcome;
    else if (error.details?.timeout && page.transcript.entries.length === 0)
      outcome = { kind: "failed", error: notFound(page, "message_blocks") };
  } finally {
    stopReporting();
  }
  if (watch.ended) await chat.tidy;
  if (outcome.kind === "complete") await completeBlocks(chat, watch.reply, signal);
  // Where the pane went decides the advice, and a sign-in form takes a moment to show.
  if (outcome.kind === "left")
    await page.until(5000, signal, () => page.signedOut || page.signals.composer !== "missing").catch(() => {});
  const reply = replyOf(page, watch, outcome);
  page.log.info(
    `Reply ${reply.status} after ${reply.elapsed_ms} ms, ${reply.text.length} characters${reply.error ? `, ${reply.error.code}` : ""}.`,
  );
  page.log.trace(`Reply: ${reply.text}`);
  try {
    chat.archiving.note(watch.transcript, watch.reply);
    return { ...reply, conversation_id: await chat.archiving.save(watch.transcript) };
  } catch (error) {
    // The reply is still printed, since it exists nowhere else of ours.
    const { code, message } = toBridgeError(error);
    return { ...reply, error: reply.error ?? { code, message: `The reply was not archived. ${message}` } };
  }
}

async function completeBlocks({ page }: Chat, entries: ReplyWatch["reply"], parent: AbortSignal): Promise<void> {
  await within(60_000, cancelled, parent, async (signal) => {
    for (const entry of entries) await fetchBlocks(page, entry, true, signal);
  }).catch((error: unknown) => page.log.debug(`Completing the reply's blocks stopped: ${messageOf(error)}`));
}

/** The reply in progress, or else the latest, once it has ended. */
export async function latestReply(chat: Chat, waiting: Waiting, call: Caller): Promise<Reply> {
  const { page } = chat;
  const since = Date.now();
  // An exchange that is still being typed is the reply that the caller means.
  await eventually(Infinity, call.signal, () => chat.replying || !chat.busy);
  await page.refresh(call.signal);
  await threadLoaded(page, call.signal);
  // A site may take a refused prompt out of the thread again.
  const gone = !chat.replying && page.transcript.entries.at(-1)?.mounted === false;
  if (gone && (await page.pane.call("scrollThread", "stay", call.signal)).fromEnd <= 2)
    page.transcript.dropUnmountedTail();
  const { entries } = page.transcript;
  const { watch } = chat;
  if (watch && (!watch.ended || (entries.length > 0 && watch.reply.at(-1) === entries.at(-1))))
    return collect(chat, watch, waiting, call, false);
  const reply = entries.slice(entries.findLastIndex(({ role }) => role === "user") + 1);
  if (reply.length === 0)
    throw new BridgeError("E006", `${chat.name} has no reply to wait for. Send a prompt with \`ai-cli-bridge ask\`.`);
  await chat.exclusively(call.signal, () => completeBlocks(chat, reply, call.signal));
  const cut = reply.at(-1)?.cut
    ? new BridgeError("E012", `${chat.name}'s latest reply was cut short. Ask again for a whole one.`)
    : undefined;
  chat.archiving.note(page.transcript, reply);
  return { ...replyFrom(page, reply, cut, since), conversation_id: await chat.archiving.save(page.transcript) };
}

/** Presses the site's Stop. Returns false if no reply is in progress, or the site shows no way to stop it. */
export async function stopReply(chat: Chat, parent: AbortSignal): Promise<boolean> {
  const { page, watch } = chat;
  if (!watch || watch.ended) return false;
  return within(5000, cancelled, parent, async (signal) => {
    // Stop may show only once the site has begun.
    const button = await eventually(
      2000,
      signal,
      async () => watch.ended || (await page.pane.call("find", "stop_button", signal))[0],
    );
    if (typeof button !== "object") return false;
    await page.pane.activate(button.ref, signal);
    await abortable(watch.outcome, signal);
    return true;
  }).catch(() => false);
}
