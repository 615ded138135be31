import type { ChatBoot, chatParams } from "../../../shared/window-chat";
import { checkAttachment } from "../../send/attachment-file";
import type { WindowHandlers } from "../ipc";
import { ComposerMemory } from "./composer-memory";
import type { ChatContext } from "./context";
import { PaneSession } from "./pane-session";
import { Retries } from "./retries";
import { sendPrompt, stopReplies } from "./send-prompt";
import { SessionFeed } from "./session-feed";
import { recordTypedQuestions } from "./typed-questions";

/** Wires the window's sessions, rounds and draft together. `pasted` is the folder of files from the clipboard. */
export function openChat(context: ChatContext, pasted: string) {
  const { state, services } = context;
  const panes = new PaneSession(context);
  const feed = new SessionFeed(context, panes);
  const composer = new ComposerMemory(context);
  const retries = new Retries(context);
  recordTypedQuestions(context, panes);
  // Whatever can't be removed now is tried again at the next start.
  composer.prunePasted(pasted).catch(() => {});

  const calls: Pick<WindowHandlers, keyof typeof chatParams> = {
    listSessions: () => feed.sessions(),
    listRounds: (params) => feed.rounds(params),
    showCompare: (compare) => state.update({ compare }),
    renameSession: async ({ name, title }) => (await services.sessions.require(name)).rename(title),
    continueSession: (name) => panes.continue(name),
    newChat: (targets) => panes.startAfresh(targets),
    sendPrompt: (params) => sendPrompt(context, panes, params),
    retry: async (params) => {
      await retries.retry(params);
      await feed.publish(params.id);
    },
    markExchange: async ({ id, position, marks }) => {
      await services.jobs.mark(id, position, marks);
      await feed.publish(id);
    },
    stopReplies: () => stopReplies(context, feed.viewed),
    saveDraft: (params) => composer.saveDraft(params),
    checkAttachment: (path) => void checkAttachment(path),
    earlierPrompts: () => composer.earlierPrompts(),
  };
  const boot = (): ChatBoot => ({ session: panes.name, compare: state.current.compare, draft: composer.draft });
  return { calls, boot };
}
