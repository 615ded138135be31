import { within } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { Archive } from "../archive/archive";
import { announceFallbacks } from "../repair/learning";
import type { Call, Handlers } from "../rpc/handler";
import { captureOf, fetchBlocks } from "../capture/capturer";
import type { Chat } from "./chat";
import { responsive } from "../exchange/pane-exchanges";
import { notFound } from "../conversation/not-found";
import type { OpenTargets } from "./open-targets";
import { describe } from "../conversation/preview";
import { withoutRef } from "../exchange/result";
import { blocksOf, type Entry } from "../conversation/transcript";
import { readWholeThread, scrollTo } from "../reader/whole-thread";

const readingSeconds = 900;

function indexed({ page }: Chat) {
  return page.transcript.entries.flatMap((entry) => blocksOf(entry).map((block) => ({ entry, block })));
}

function blockAt(chat: Chat, index: number) {
  const blocks = indexed(chat);
  const found = blocks[index];
  if (found) return found;
  const range = blocks.length > 0 ? `valid indexes are 0 to ${blocks.length - 1}` : "the conversation has no blocks";
  throw new BridgeError("E006", `Index ${index} is out of range: ${range}. Run \`ai-cli-bridge list\` to see them.`);
}

/** Runs work that scrolls or clicks. While a reply is in progress the page is left alone, and it is skipped. */
async function undisturbed<Value>(
  chat: Chat,
  { signal }: Call,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | undefined> {
  if (chat.replying && chat.page.signals.spinner) return undefined;
  const late = () =>
    new BridgeError(
      "E012",
      `Reading ${chat.name}'s conversation took over ${readingSeconds} s. Retry; what was read is kept.`,
    );
  return chat.exclusively(signal, () => responsive(chat, () => within(readingSeconds * 1000, late, signal, work)));
}

async function catchUp(chat: Chat, whole: boolean, call: Call, contents = false): Promise<void> {
  const { page } = chat;
  await page.refresh(call.signal);
  if (!whole) return;
  const known = !contents && page.transcript.whole && page.transcript.entries.at(-1)?.mounted;
  if (
    !known &&
    !(await undisturbed(chat, call, (signal) => readWholeThread(chat, signal, contents))) &&
    page.transcript.entries.length > 0
  ) {
    call.progress({
      type: "warning",
      message: "Could not load back to the first turn, so this is partial: earlier turns may be missing.",
    });
  }
  announceFallbacks(page, call.progress);
  if (page.signals.guesses?.turnsMissed) throw notFound(page, "message_blocks");
  if (page.transcript.entries.length > 0) return;
  if (page.signedOut)
    throw new BridgeError("E002", `${chat.name} is signed out. Open the page and complete login, then retry.`);
  // An empty chat has no blocks, but a conversation that shows none has a selector that no longer fits.
  const unseen =
    page.transcript.siteId !== undefined ||
    page.signals.composer === "missing" ||
    chat.watch?.transcript === page.transcript;
  if (unseen || page.signals.invalid.includes("message_blocks")) throw notFound(page, "message_blocks");
}

export function blockHandlers(
  targets: OpenTargets,
  archive: Archive,
): Handlers<"list" | "extract" | "extract.all" | "reveal"> {
  async function complete(chat: Chat, entry: Entry, signal: AbortSignal): Promise<void> {
    const { page } = chat;
    const { fromEnd } = await page.pane.call("scrollThread", "stay", signal);
    const moves = !entry.mounted;
    try {
      await scrollTo(chat, entry, signal);
      if (await fetchBlocks(page, entry, true, signal)) chat.archiving.note(page.transcript, [entry]);
    } finally {
      if (moves) await page.pane.call("scrollThread", fromEnd, signal);
    }
  }

  return {
    list: async ({ target, whole }, call) => {
      const { chat } = targets.require(target, call);
      await catchUp(chat, whole, call);
      return indexed(chat).map(({ entry, block }, index) => ({
        index,
        type: block.type,
        role: entry.role,
        ...describe(block),
        partial: entry.cut || entry.open || block.partial || undefined,
      }));
    },
    extract: async ({ target, index, whole }, call) => {
      const { chat } = targets.require(target, call);
      await catchUp(chat, whole, call);
      const { entry, block } = blockAt(chat, index);
      if (block.partial) await undisturbed(chat, call, (signal) => complete(chat, entry, signal));
      const now = withoutRef(blockAt(chat, index).block);
      return {
        role: entry.role,
        block: entry.cut || (entry.open && chat.page.signals.spinner) ? { ...now, partial: true } : now,
      };
    },
    "extract.all": async ({ target, ...options }, call) => {
      const { chat } = targets.require(target, call);
      await catchUp(chat, true, call, true);
      const { transcript } = chat.page;
      if (transcript.entries.length === 0)
        throw new BridgeError("E006", `${chat.name}'s conversation is empty, so there is nothing to save.`);
      await chat.archiving.save(transcript);
      return archive.exportCapture(captureOf(chat.page, transcript), options, call);
    },
    reveal: async ({ target, index, whole }, call) => {
      const { chat } = targets.require(target);
      await catchUp(chat, whole, call);
      const { entry } = blockAt(chat, index);
      if (!entry.mounted) await undisturbed(chat, call, (signal) => scrollTo(chat, entry, signal));
      return { shown: entry.mounted && (await chat.page.pane.call("reveal", entry.ref, call.signal)) };
    },
  };
}
