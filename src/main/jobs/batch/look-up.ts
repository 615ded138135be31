import { sleep } from "../../../node/deadline";
import type { Caller } from "../../../shared/caller";
import { textOf } from "../../../shared/content";
import { BridgeError, toBridgeError } from "../../../shared/errors";
import { gist } from "../../../shared/gist";
import type { Reply } from "../../../shared/methods/chat";
import type { Chat } from "../../sessions/chat";
import { siteIdOf } from "../../conversation/conversation-url";
import { latestReply } from "../../exchange/pane-exchanges";
import { load, ready } from "../../conversation/navigation";
import { readWholeThread } from "../../reader/whole-thread";
import type { JournalEntry } from "./journal";
import type { Task } from "./plan";

const sidebarDepth = 12;
const mostLooks = 4;

/** The addresses of the first conversations in the sidebar. */
export async function newestConversations({ page }: Chat, signal: AbortSignal): Promise<string[]> {
  const { links } = await page.pane.call("sidebarLinks", undefined, signal);
  const { host } = new URL(page.config.base_url);
  const urls = links.map(({ url }) => url).filter((url) => URL.parse(url)?.host === host && siteIdOf(url, page.config));
  return [...new Set(urls)].slice(0, sidebarDepth);
}

/** Rows made from one template begin alike, so all of the prompt has to be there, unless the site folds it. */
export function showsPrompt(
  shown: string,
  { prompt, files }: Pick<Task, "prompt" | "files">,
  folded: boolean,
): boolean {
  const [seen, sent] = [gist(shown), gist(prompt)];
  if (seen === sent || (files.length > 0 && seen.includes(sent))) return true;
  const withoutLabel = seen.slice(0, -12);
  return folded && withoutLabel.length >= 48 && seen.length < sent.length && sent.startsWith(withoutLabel);
}

/** Loads a conversation and returns whether it is this row's prompt and nothing later. */
async function visit(chat: Chat, url: string, task: Task, known: boolean, signal: AbortSignal): Promise<boolean> {
  await chat.pace.take(chat.page.config.min_interval_ms, signal);
  const shown = await chat.exclusively(signal, async () => {
    await load(chat, { url }, signal);
    if (chat.page.pane.status === 404) return false;
    try {
      await ready(chat, signal);
    } catch (error) {
      // A deleted conversation's page has no composer. That must not hold up the other rows, as a sign-out does.
      if (toBridgeError(error).code === "E004") return false;
      throw error;
    }
    if (chat.page.transcript.entries[0]?.role !== "user") await readWholeThread(chat, signal);
    return true;
  });
  if (!shown) return false;
  const [prompt, ...later] = chat.page.transcript.entries.filter(({ role }) => role === "user");
  return prompt !== undefined && later.length === 0 && showsPrompt(textOf(prompt.content.blocks), task, known);
}

/** For a row that was cut off before the site had given its address: the one new conversation that has its prompt. */
async function search(chat: Chat, task: Task, { earlier }: JournalEntry, owned: string[], signal: AbortSignal) {
  if (!earlier) return undefined;
  const { page } = chat;
  const idOf = (url: string) => siteIdOf(url, page.config);
  const others = new Set([...earlier, ...owned].map(idOf));
  await chat.exclusively(signal, () => ready(chat, signal));
  let listed = await newestConversations(chat, signal);
  for (let tries = 0; listed.length === 0 && tries < 10; tries++) {
    await sleep(300, signal);
    listed = await newestConversations(chat, signal);
  }
  // Below the last of those that were on top, the list is older than the row.
  const end = listed.findLastIndex((url) => earlier.some((old) => idOf(old) === idOf(url)));
  const found: string[] = [];
  for (const url of listed.slice(0, end === -1 ? undefined : end))
    if (!others.has(idOf(url)) && (await visit(chat, url, task, false, signal))) found.push(url);
  return found.length === 1 ? found[0] : undefined;
}

/**
 * Finds the reply to a row that the site may have taken. It sends nothing. A page loaded during a reply may show it
 * frozen and with no spinner, so the reply counts as whole only with its done marker, or once it has stopped growing.
 */
export async function lookUp(
  chat: Chat,
  row: { task: Task; entry: JournalEntry; owned: string[]; timeout?: number },
  call: Caller,
): Promise<Reply | undefined> {
  const { page } = chat;
  const { signal } = call;
  const url = row.entry.url ?? (await search(chat, row.task, row.entry, row.owned, signal));
  if (url === undefined) return undefined;
  const marked = Boolean(page.config.selectors.done_marker?.length);
  let reply: Reply | undefined;
  for (let look = 0; look < mostLooks; look++) {
    if (look > 0) await sleep(page.config.timeouts.response_stability_ms, signal);
    if (!(await visit(chat, url, row.task, true, signal))) return undefined;
    if (!chat.replying && page.transcript.entries.at(-1)?.role === "user") continue;
    const before = reply;
    reply = await latestReply(chat, { timeout: row.timeout }, call);
    signal.throwIfAborted();
    const banner = page.signals.errors.length > 0;
    const ended = marked ? page.signals.done !== undefined : !banner && before?.text === reply.text;
    if (reply.error || ended) return reply;
  }
  const error = new BridgeError("E012", `${chat.name} doesn't show that the reply has ended. Look at ${url}.`, {
    timeout: true,
  });
  return reply && { ...reply, status: "partial", error: error.toJSON() };
}
