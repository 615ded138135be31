import { eventually, sleep } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { textOf, withoutRef } from "../../shared/content";
import { showsPrompt } from "../../shared/echo";
import { hasReason } from "../../shared/errors";
import type { Whereabouts } from "../../shared/job-records";
import type { Reply } from "../../shared/methods/chat";
import { siteIdOf } from "../conversation/conversation-url";
import { load, ready } from "../conversation/navigation";
import { newestConversations } from "../conversation/sidebar";
import { blocksOf, type Transcript } from "../conversation/transcript";
import { digestOf } from "../exchange/record";
import { collectOnce } from "../exchange/wait";
import { readWholeThread } from "../reader/whole-thread";
import type { Chat } from "./chat";

/** A prompt that the site may have taken before we lost sight of it. */
export interface LostExchange extends Whereabouts {
  /** The prompt, or where its text is not kept, its digest. */
  prompt?: string;
  digest?: string;
  hasFiles: boolean;
  /** Conversations that are known to belong to other prompts. */
  others: string[];
  jobId?: string;
  timeout?: number;
}

const maxLoads = 4;
const sidebarWithinMs = 3000;

/**
 * Finds the reply to a lost exchange. It sends nothing. A page that is loaded during a reply may show it frozen, so
 * while the reply is missing or unconfirmed, the page is loaded again.
 */
export async function lookUp(chat: Chat, lost: LostExchange, caller: Caller): Promise<Reply | undefined> {
  const { page, exchanges } = chat;
  const { signal } = caller;
  const url = lost.url ?? (await searchSidebar(chat, lost, signal));
  if (url === undefined) return undefined;
  let reply: Reply | undefined;
  for (let loads = 0; loads < maxLoads; loads++) {
    if (loads > 0) await sleep(page.config.timeouts.response_stability_ms, signal);
    const at = await visit(chat, url, lost, true, signal);
    if (at === undefined) return undefined;
    if (page.transcript.turns.findLastIndex(({ role }) => role === "user") > at) return overtaken(chat, at, lost);
    const before = reply;
    const exchange = exchanges.examine("resumed", lost.jobId);
    const found = await collectOnce(chat, exchange, lost, caller);
    signal.throwIfAborted();
    const ending = exchange.state.ending?.kind;
    if (ending === "no_reply") continue;
    reply = found;
    if (ending !== "unconfirmed" || before?.text === reply.text) break;
  }
  return reply;
}

/** Loads a conversation, and returns the index of the turn that is this prompt, if it has one. */
async function visit(chat: Chat, url: string, lost: LostExchange, known: boolean, signal: AbortSignal) {
  const { page } = chat;
  await page.awaitPace(signal);
  const shown = await chat.queue.run(signal, async () => {
    await load(page, { url }, signal);
    if (page.pane.status === 404) return false;
    try {
      await ready(page, signal);
    } catch (error) {
      // A deleted conversation's page has no composer. That must not hold up other work, as a sign-out does.
      if (hasReason(error, "part_not_found")) return false;
      throw error;
    }
    if (page.transcript.turns[0]?.role !== "user" || lost.follows !== undefined) await readWholeThread(page, signal);
    return true;
  });
  return shown ? findPrompt(page.transcript, lost, known) : undefined;
}

/** People repeat themselves, so the prompt must also stand where it was sent: an earlier "continue" is not this one. */
function findPrompt({ turns }: Transcript, lost: LostExchange, mayBeFolded: boolean): number | undefined {
  const { prompt, digest, hasFiles, promptsBefore, follows } = lost;
  const prompts = turns.flatMap(({ role, content }, at) =>
    role === "user" ? [{ at, text: textOf(content.blocks) }] : [],
  );
  const fits = prompts.filter(({ text }, index) => {
    const previous = prompts[index - 1];
    const inPlace =
      promptsBefore === undefined ? follows === (previous && digestOf(previous.text)) : index === promptsBefore;
    const files = hasFiles ? [true] : [];
    return (
      inPlace && (prompt === undefined ? digestOf(text) === digest : showsPrompt(text, { prompt, files }, mayBeFolded))
    );
  });
  // Without a count, a prompt that repeats the one before it can't be told from an earlier such pair.
  const repeats = promptsBefore === undefined && follows !== undefined && follows === digest;
  return fits.length === 1 && !repeats ? fits[0]?.at : undefined;
}

/** The conversation has gone on since, and a page shows the signs of a finished reply only at its last turn. */
function overtaken({ name, page: { transcript } }: Chat, at: number, { jobId }: LostExchange): Reply | undefined {
  const later = transcript.turns.slice(at + 1);
  const blocks = later
    .slice(
      0,
      later.findIndex(({ role }) => role === "user"),
    )
    .flatMap(blocksOf)
    .map(withoutRef);
  if (blocks.length === 0) return undefined;
  const message = `${name}'s reply may be incomplete: its end was not seen, and the conversation has gone on since. Look at ${transcript.url}.`;
  return {
    target: name,
    status: "partial",
    text: textOf(blocks),
    blocks,
    conversation_url: transcript.url,
    sent: true,
    elapsed_ms: 0,
    job_id: jobId,
    error: { code: "E012", message },
  };
}

/** For an exchange that was lost before the site had given it an address: the one new conversation with its prompt. */
async function searchSidebar(chat: Chat, lost: LostExchange, signal: AbortSignal): Promise<string | undefined> {
  const { page } = chat;
  const { earlier } = lost;
  if (!earlier) return undefined;
  const idOf = (url: string) => siteIdOf(url, page.config);
  const others = new Set([...earlier, ...lost.others].map(idOf));
  await chat.queue.run(signal, () => ready(page, signal));
  const list = () => newestConversations(page, signal).then((urls) => urls.length > 0 && urls);
  const listed = (await eventually(sidebarWithinMs, signal, list)) ?? [];
  // Below the last of those that were on top, the list is older than the prompt.
  const end = listed.findLastIndex((url) => earlier.some((old) => idOf(old) === idOf(url)));
  const found: string[] = [];
  for (const url of listed.slice(0, end === -1 ? undefined : end))
    if (!others.has(idOf(url)) && (await visit(chat, url, lost, false, signal)) !== undefined) found.push(url);
  return found.length === 1 ? found[0] : undefined;
}
