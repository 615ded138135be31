import { abortable, neverAborts, within } from "../../../../node/deadline";
import { cancelled, messageOf } from "../../../../shared/errors";
import type { PageScript } from "../../../panes/pane";
import type { Chat } from "../../../sessions/chat";
import { DraftFlow } from "./draft-flow";

export interface Listeners {
  /** The page is being watched. */
  began: () => void;
  /** If it throws, the recording ends with that error. */
  changed: (draft: DraftFlow) => void;
}

const lastDeedsMs = 2000;

/** Follows the person through each document of a pane until `stop` aborts or the pane closes. */
export async function record(chat: Chat, stop: AbortSignal, { began, changed }: Listeners): Promise<DraftFlow> {
  const { page } = chat;
  const pane = page.pane.outer;
  const draft = new DraftFlow(chat.name, page.config.base_url);
  const conversations = new Set<string | null>();
  const end = Promise.withResolvers<void>();
  const change = (edit: () => void) => {
    try {
      edit();
      changed(draft);
    } catch (error) {
      end.reject(error);
    }
  };
  const listen = async (script: PageScript, signal: AbortSignal) => {
    for (let ended = false; !ended;) {
      const answer = await script.call("nextActions", undefined, signal);
      change(() => answer.actions.forEach((recorded) => draft.add(recorded)));
      ({ ended } = answer);
    }
  };
  // A navigation fails the pending call into the page. That is expected, and recording starts again in the new page.
  const gone = (error: unknown) => page.log.debug(`Recording a document ended: ${messageOf(error)}`);
  const follow = async (script: PageScript, lost: AbortSignal) => {
    const { url, entered } = await script.call("startRecording", undefined, lost);
    // After a reload the address is that of this recording's own conversation, and each run will have another.
    if (entered && !conversations.has(url)) change(() => draft.navigate(url));
    await listen(script, lost);
  };

  // The address of the open conversation would have every run of the flow add to that conversation.
  if (page.signals.composer === "ready" || page.transcript.hasPrompts) draft.add({ kind: "new" });
  else draft.navigate(page.signals.url);
  changed(draft);

  let listening: Promise<void> | undefined;
  const disposers = [
    pane.events.on((event) => {
      if (event.type === "document") listening = follow(event.script, event.lost).catch(gone);
      else if (event.type === "closed") end.resolve();
    }),
    chat.events.on((event) => {
      if (event.type !== "reply_ended") return;
      if (page.transcript.siteId) conversations.add(event.reply.conversation_url);
      change(() => draft.replyEnded());
    }),
  ];
  try {
    await pane.call("startRecording", undefined, stop).catch(gone);
    listening ??= listen(pane, neverAborts).catch(gone);
    began();
    await abortable(end.promise, stop).catch((error: unknown) => {
      if (!stop.aborted) throw error;
    });
    return draft;
  } finally {
    for (const dispose of disposers) dispose();
    await within(lastDeedsMs, cancelled, neverAborts, async (signal) => {
      await pane.call("stopRecording", undefined, signal);
      await abortable(Promise.resolve(listening), signal);
    }).catch(gone);
  }
}
