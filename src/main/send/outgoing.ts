import { eventually, neverAborts, within } from "../../node/deadline";
import { BridgeError, cancelled, messageOf, toBridgeError } from "../../shared/errors";
import type { Progress } from "../../shared/events";
import { attach, detach, pendingChips, sizeText, type Attachment } from "./attachments";
import type { Chat } from "../sessions/chat";
import { checkPrompt, readComposer, setComposer, writePrompt } from "./composer";
import type { LivePage } from "../conversation/live-page";
import { refusal } from "../exchange/result";
import type { ReplyWatch } from "../exchange/exchange";
import { sendControl } from "./send-control";

export interface Delivery {
  prompt: string;
  files: Attachment[];
  paced: boolean;
  /** What the composer held before the pane went to this conversation. */
  earlierDraft?: string;
  /** Throws if the pane has left the conversation that the prompt is for. */
  checkPlace: () => void;
  /** Runs last before Send is pressed; if it throws, nothing is sent. */
  beforeSend?: () => void | Promise<void>;
}

const takenWithinMs = 10_000;

/** Sends one prompt, once and unaltered, and returns the watch on its reply. If it throws, the site has not taken it. */
export async function deliver(
  chat: Chat,
  delivery: Delivery,
  signal: AbortSignal,
  progress: (update: Progress) => void,
): Promise<ReplyWatch> {
  const { page, name } = chat;
  const { prompt, files, paced, checkPlace } = delivery;
  const draft = (await readComposer(page, signal)).text || (delivery.earlierDraft ?? "");
  const theirs = (await pendingChips(chat, signal)).chips;
  if (theirs.length > 0) {
    throw new BridgeError(
      "E009",
      `${name}'s composer holds a file that is not part of this prompt (${theirs[0]?.text.slice(0, 60)}). Nothing was sent. Send or remove it in the pane, then retry.`,
    );
  }
  let watch: ReplyWatch | undefined;
  let taken = false;
  const justLoaded = Date.now() - page.loadedAt < 10_000;
  try {
    await attach(chat, files, signal, (file) =>
      progress({ type: "step", target: name, message: `File uploaded: ${file.name} (${sizeText(file.bytes)})` }),
    );
    await writePrompt(page, prompt, paced, signal);
    await chat.pace.take(page.config.min_interval_ms, signal);
    const findSend = () => sendControl(page, files.length > 0, signal);
    const send = await findSend().catch(async (error: unknown) => {
      // A page that has only just loaded may show its composer before it listens to it.
      if (toBridgeError(error).code !== "E004" || !justLoaded) throw error;
      await setComposer(page, "", signal);
      await writePrompt(page, prompt, false, signal);
      return findSend();
    });
    const { chips } = await pendingChips(chat, signal);
    await delivery.beforeSend?.();
    await page.refresh(signal);
    checkPlace();
    await checkPrompt(page, prompt, signal);
    await page.pane.call("expectPrompt", { prompt, files: files.map((file) => file.name) }, signal);
    signal.throwIfAborted();

    // From here on a cancel can't undo the send, so it has to be seen through.
    progress({ type: "sending", target: name });
    watch = chat.follow(prompt);
    await send().catch((error: unknown) => page.log.debug(`Pressing Send: ${messageOf(error)}`));
    chat.pace.mark();
    taken = await wasTaken(page, watch, prompt);
    if (!taken) throw notTaken(page, watch);
    for (const { ref, text } of chips) chat.sentChips.add(`${ref} ${text}`);
    return watch;
  } finally {
    if (!taken) watch?.abandon();
    const { outcome } = watch ?? {};
    // A site may lock its composer until the reply has ended, or hand the prompt back when it refuses.
    const restored = await restore(chat, { draft, prompt, dropFiles: !taken && files.length > 0, force: !taken });
    if (outcome && taken)
      chat.tidy = outcome.then(({ kind }) =>
        restored && kind === "complete"
          ? true
          : restore(chat, { draft, prompt, dropFiles: kind === "refused" && files.length > 0, force: false }),
      );
  }
}

async function wasTaken(page: LivePage, watch: ReplyWatch, prompt: string): Promise<boolean> {
  const evident = () => watch.echo !== undefined || watch.reply.length > 0 || watch.sawSpinner;
  const cleared = () =>
    page.pane.call("composer", undefined, page.alive.signal).then(
      (composer) => composer?.text !== prompt,
      () => true,
    );
  await eventually(takenWithinMs, neverAborts, async () => watch.ended || evident() || (await cleared()));
  return (
    evident() || (await cleared()) || (watch.refusal === undefined && watch.feed().carried && !watch.feed().failure)
  );
}

function notTaken(page: LivePage, watch: ReplyWatch): BridgeError {
  const { name } = page.config;
  const words = watch.refusal ?? watch.feed().failure?.words ?? page.signals.errors.at(-1);
  page.log.warn("Pressing Send had no effect.");
  if (words) return refusal(name, words);
  return new BridgeError(
    "E004",
    `Pressing selectors.send_button had no effect in ${name}. It was not pressed again. Run \`ai-cli-bridge doctor -t ${name}\`.`,
    { part: "send_button" },
  );
}

/** Gives the composer back as the person left it. Unless forced, it leaves alone what they have typed since. */
async function restore(
  chat: Chat,
  { draft, prompt, dropFiles, force }: { draft: string; prompt: string; dropFiles: boolean; force: boolean },
): Promise<boolean> {
  const { page } = chat;
  try {
    return await within(page.config.timeouts.page_load * 1000, cancelled, page.alive.signal, async (signal) => {
      if (dropFiles && (force || (await pendingChips(chat, signal)).chips.length > 0)) await detach(chat, signal);
      const now = await page.pane.call("composer", undefined, signal);
      if (now?.text === draft) return draft === "";
      if (!force && (!now || page.signals.composer !== "ready" || (now.text !== "" && now.text !== prompt)))
        return false;
      // Our prompt still standing there means that the site has yet to clear it, and would clear the draft too.
      if (!force && now?.text === prompt && chat.replying) return false;
      await setComposer(page, draft, signal);
      return draft === "";
    });
  } catch (error) {
    page.log.warn(`The composer could not be put back: ${messageOf(error)}`);
    return false;
  }
}
