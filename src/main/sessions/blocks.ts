import { within } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { withoutRef } from "../../shared/content";
import { BridgeError } from "../../shared/errors";
import type { Result } from "../../shared/methods";
import { announceFallbacks } from "../conversation/fallback-notice";
import { notFound } from "../conversation/not-found";
import { describe } from "../conversation/preview";
import { blocksOf, isIncomplete, type Transcript, type Turn } from "../conversation/transcript";
import { fetchBlocks } from "../reader/fetch-blocks";
import { readWholeThread, scrollTo } from "../reader/whole-thread";
import type { Chat } from "./chat";

const readingSeconds = 900;

/** How much of the conversation has to be read first: what has been seen, every turn, or their contents too. */
type Extent = "seen" | "turns" | "contents";

export async function listBlocks(chat: Chat, whole: boolean, caller: Caller): Promise<Result<"list">> {
  await catchUp(chat, whole ? "turns" : "seen", caller);
  return indexed(chat).map(({ turn, block }, index) => ({
    index,
    type: block.type,
    role: turn.role,
    ...describe(block),
    partial: isIncomplete(turn) || block.partial || undefined,
  }));
}

export async function extractBlock(
  chat: Chat,
  index: number,
  whole: boolean,
  caller: Caller,
): Promise<Result<"extract">> {
  await catchUp(chat, whole ? "turns" : "seen", caller);
  const { turn, block } = blockAt(chat, index);
  if (block.partial) await unlessReplying(chat, caller, (signal) => completeTurn(chat, turn, signal));
  const now = withoutRef(blockAt(chat, index).block);
  const partial = isIncomplete({ ...turn, open: turn.open && chat.page.signals.spinner });
  return { role: turn.role, block: partial ? { ...now, partial } : now };
}

export async function revealBlock(chat: Chat, index: number, whole: boolean, caller: Caller): Promise<boolean> {
  await catchUp(chat, whole ? "turns" : "seen", caller);
  const { turn } = blockAt(chat, index);
  if (!turn.mounted) await unlessReplying(chat, caller, (signal) => scrollTo(chat.page, turn, signal));
  return turn.mounted && chat.page.pane.call("reveal", turn.ref, caller.signal);
}

/** The open conversation with all of its contents, archived. */
export async function readConversation(chat: Chat, caller: Caller): Promise<Transcript> {
  await catchUp(chat, "contents", caller);
  const { transcript } = chat.page;
  if (transcript.turns.length === 0)
    throw new BridgeError("E006", `${chat.name}'s conversation is empty, so there is nothing to save.`);
  await chat.capturer.save(chat.page, transcript);
  return transcript;
}

function indexed({ page }: Chat) {
  return page.transcript.turns.flatMap((turn) => blocksOf(turn).map((block) => ({ turn, block })));
}

function blockAt(chat: Chat, index: number) {
  const blocks = indexed(chat);
  const found = blocks[index];
  if (found) return found;
  const range = blocks.length > 0 ? `valid indexes are 0 to ${blocks.length - 1}` : "the conversation has no blocks";
  throw new BridgeError("E006", `Index ${index} is out of range: ${range}. Run \`ai-cli-bridge list\` to see them.`);
}

/** Runs work that scrolls or clicks. While a reply is in progress the page is left alone, and the work is skipped. */
async function unlessReplying<Value>(
  { page, queue, replying, name }: Chat,
  { signal }: Caller,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | undefined> {
  if (replying && page.signals.spinner) return undefined;
  const late = () =>
    new BridgeError(
      "E012",
      `Reading ${name}'s conversation took over ${readingSeconds} s. Retry; what was read is kept.`,
    );
  return queue.run(signal, () => page.withHeartbeat(() => within(readingSeconds * 1000, late, signal, work)));
}

async function completeTurn({ page }: Chat, turn: Turn, signal: AbortSignal): Promise<void> {
  const { fromEnd } = await page.pane.call("scrollThread", "stay", signal);
  const scrolls = !turn.mounted;
  try {
    await scrollTo(page, turn, signal);
    await fetchBlocks(page, page.transcript, turn, true, signal);
  } finally {
    if (scrolls) await page.pane.call("scrollThread", fromEnd, signal);
  }
}

async function catchUp(chat: Chat, extent: Extent, caller: Caller): Promise<void> {
  const { page } = chat;
  await page.refresh(caller.signal);
  if (extent === "seen") return;
  const whole =
    (extent === "turns" && page.transcript.whole && page.transcript.turns.at(-1)?.mounted) ||
    (await unlessReplying(chat, caller, (signal) => readWholeThread(page, signal, extent === "contents")));
  const { transcript, signals } = page;
  if (!whole && transcript.turns.length > 0) {
    const message = "Could not load back to the first turn, so this is partial: earlier turns may be missing.";
    caller.progress({ type: "warning", message });
  }
  announceFallbacks(page, caller.progress);
  if (signals.guesses?.turnsMissed) throw notFound(page, "message_blocks");
  if (transcript.turns.length > 0) return;
  if (page.signedOut)
    throw new BridgeError("signed_out", `${chat.name} is signed out. Open the page and complete login, then retry.`);
  // An empty chat has no blocks, but a conversation that shows none has a selector that no longer fits.
  const { latest } = chat.exchanges;
  const prompted = latest?.transcript === transcript && latest.state.delivery !== "no";
  const expectsTurns = transcript.siteId !== undefined || signals.composer === "missing" || prompted;
  if (expectsTurns || signals.invalid.includes("message_blocks")) throw notFound(page, "message_blocks");
}
