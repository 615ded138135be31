import { within } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { BridgeError, messageOf } from "../../shared/errors";
import { enter, load, ready, startConversation } from "../conversation/navigation";
import { Outgoing } from "../send/outgoing";
import { isChat } from "../targets/app-targets";
import type { LeaseRequest } from "./background-panes";
import type { Chat } from "./chat";

/**
 * Does a background pane's work in a desktop app's own window, since Electron lets no debugger open another. The work
 * has the window to itself, and afterwards the window goes back to where the person was.
 */
export function borrowWindow<Value>(
  shared: Chat,
  request: LeaseRequest,
  { signal }: Caller,
  work: (chat: Chat) => Promise<Value>,
): Promise<Value> {
  const { page, name } = shared;
  const seconds = request.timeout ?? page.config.timeouts.working_wait;
  const late = () =>
    new BridgeError(
      "E012",
      `${name}'s one window was still busy after ${seconds} s. Nothing was sent. See \`ai-cli-bridge jobs\`.`,
    );
  return within(seconds * 1000, late, signal, (waiting) =>
    shared.lend(waiting, async (chat) => {
      await page.until(Infinity, waiting, () => !chat.replying);
      return workAndGoBack(chat, request, signal, work);
    }),
  );
}

async function workAndGoBack<Value>(
  chat: Chat,
  { owner, url, single }: LeaseRequest,
  signal: AbortSignal,
  work: (chat: Chat) => Promise<Value>,
): Promise<Value> {
  const { page, name } = chat;
  await page.awaitRealAddress(signal);
  const { siteId, hasPrompts } = page.transcript;
  if (hasPrompts && !siteId && !owner?.needsPane(chat)) {
    throw new BridgeError(
      "E012",
      `${name} has only its own window to work in, and the conversation there would be lost. Nothing was sent. Leave it with \`ai-cli-bridge new -t ${name}\`, then retry.`,
    );
  }
  const before = { url: page.signals.url, draft: isChat(page.config) && (await Outgoing.draftIn(page, signal)) };
  const goBack = async () => {
    await page.awaitRealAddress(page.alive);
    // A conversation with no address exists only in the window, so the session that owns it keeps the window there.
    if (owner?.needsPane(chat)) return;
    if (!siteId && isChat(page.config)) await startConversation(page, page.alive);
    else if (page.signals.url !== before.url) await enter(page, before.url, page.alive);
    if (isChat(page.config)) await ready(page, page.alive);
    if (before.draft) await Outgoing.returnDraftTo(chat, before.draft);
  };
  const stopFollowing = page.changed.on(() => owner?.follow(name, page.transcript));
  try {
    // Work that asks for an unused pane gets a fresh page, with the sidebar as it is now.
    if (single) await load(page, { url: url ?? page.config.base_url }, signal);
    else if (url) await enter(page, url, signal);
    return await work(chat);
  } finally {
    await goBack().catch((error: unknown) => page.log.warn(`The window did not go back: ${messageOf(error)}`));
    stopFollowing();
  }
}
