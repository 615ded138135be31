import { eventually, sleep } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { textOf } from "../../shared/content";
import { showsPrompt } from "../../shared/echo";
import { hasReason } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import { siteIdOf } from "../conversation/conversation-url";
import { load, ready } from "../conversation/navigation";
import { newestConversations } from "../conversation/sidebar";
import type { ExchangeRecord } from "../exchange/record";
import { collectOnce } from "../exchange/wait";
import { readWholeThread } from "../reader/whole-thread";
import type { Chat } from "./chat";

/** A prompt that the site may have taken before we lost sight of it. */
export interface LostExchange extends Pick<ExchangeRecord, "url" | "earlier"> {
  prompt: string;
  files: readonly unknown[];
  /** Conversations that are known to belong to other prompts. */
  others: string[];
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
    if (!(await visit(chat, url, lost, true, signal))) return undefined;
    const before = reply;
    const exchange = exchanges.examine("resumed");
    const found = await collectOnce(chat, exchange, lost, caller);
    signal.throwIfAborted();
    const ending = exchange.state.ending?.kind;
    if (ending === "no_reply") continue;
    reply = found;
    if (ending !== "unconfirmed" || before?.text === reply.text) break;
  }
  return reply;
}

/** Loads a conversation, and returns whether it is this prompt and nothing later. */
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
    if (page.transcript.turns[0]?.role !== "user") await readWholeThread(page, signal);
    return true;
  });
  const [prompt, ...later] = page.transcript.turns.filter(({ role }) => role === "user");
  return shown && prompt !== undefined && later.length === 0 && showsPrompt(textOf(prompt.content.blocks), lost, known);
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
    if (!others.has(idOf(url)) && (await visit(chat, url, lost, false, signal))) found.push(url);
  return found.length === 1 ? found[0] : undefined;
}
