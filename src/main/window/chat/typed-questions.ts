import { textOf } from "../../../shared/content";
import type { LivePage } from "../../conversation/live-page";
import { pageTimings } from "../../conversation/timings";
import type { Turn } from "../../conversation/transcript";
import { collect } from "../../exchange/collect";
import type { Exchange } from "../../exchange/exchange";
import { digestOf } from "../../exchange/record";
import { wasLostSightOf } from "../../reply/patience";
import { timings } from "../../reply/timings";
import type { Chat } from "../../sessions/chat";
import type { ChatContext } from "./context";
import type { PaneSession } from "./pane-session";

/** What a pane shows at one moment. */
function shownIn({ transcript, loadedAt }: LivePage) {
  const { latestPrompt: prompt, siteId, turns } = transcript;
  return { transcript, loadedAt, prompt, siteId, hasTurns: turns.findLast(({ mounted }) => mounted) !== undefined };
}
type Shown = ReturnType<typeof shownIn>;

/** Whether the latest prompt has just been written, as opposed to having come with a page or a conversation. */
function isNewPrompt({ transcript, prompt, loadedAt }: Shown, before: Shown): boolean {
  if (!prompt || prompt === before.prompt) return false;
  if (before.prompt) return before.hasTurns && transcript === before.transcript && loadedAt === before.loadedAt;
  const justOpened = before.siteId !== undefined && Date.now() - transcript.enteredAt < pageTimings.thread;
  return !justOpened && transcript.turns.length <= 2;
}

/** Makes a round of each question that the person types in a site's own page. */
export function recordTypedQuestions(context: ChatContext, panes: PaneSession): void {
  const { targets } = context.services;
  targets.created.on((chat) => {
    const { page, exchanges } = chat;
    let before = shownIn(page);
    let unrecorded: Turn | undefined;
    let recorded: Exchange | undefined;
    page.changed.on(() => {
      if (targets.find(chat.name)?.chat !== chat) return;
      const now = shownIn(page);
      if (isNewPrompt(now, before)) unrecorded = now.prompt;
      before = now;
      // The page may show the prompt a moment before or after its first sign of a reply.
      const exchange = exchanges.inProgress;
      if (!exchange || !unrecorded) return;
      const isTyped = exchange.state.watch?.rules.origin === "person" && !unrecorded.sent && unrecorded === now.prompt;
      if (isTyped && exchange !== recorded)
        record(context, panes, chat, (recorded = exchange), unrecorded).catch((error: unknown) =>
          page.log.error(error),
        );
      unrecorded = undefined;
    });
  });
}

async function record(context: ChatContext, panes: PaneSession, chat: Chat, exchange: Exchange, turn: Turn) {
  const { name: target, page } = chat;
  const session = await panes.choose([target], [chat]);
  const asItStands = () => {
    const { temporary, siteId, url, visit } = exchange.transcript;
    const prompt = textOf(turn.content.blocks);
    const keepsText = page.config.history && !temporary;
    return { prompt, digest: digestOf(prompt), keepsText, visit, url: siteId ? url : undefined };
  };
  const first = { target, hasFiles: false, mayHaveGone: true, ...asItStands() };
  context.services.rounds.adopt({ session: session.name, origin: "pane" }, first, (share) =>
    session.inTurn(target, "person", share.signal, async () => {
      share.watch(exchange);
      const waiting = { timeout: timings.unattended / 1000, stream: true };
      const reply = await collect(chat, exchange, waiting, share, { passive: true, unattended: true });
      const stopped = exchange.state.ending?.kind === "stopped";
      share.note({ ...asItStands(), reply, stopped, lost: wasLostSightOf(exchange.state) });
    }),
  );
  if (session.isShownIn(chat)) await session.enter(chat, "");
}
