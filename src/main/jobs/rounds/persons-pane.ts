import type { Reply } from "../../../shared/methods/chat";
import type { Chat } from "../../sessions/chat";
import type { Session } from "../../sessions/session";
import type { Share } from "./round";
import { sendShare, type Sending } from "./send-share";

/** Where in the person's pane a prompt goes: the conversation that it shows now, or the session's, wherever it is. */
export type PersonsPane = "as_shown" | "session";

/** Sends a session's prompt in the pane that the person sees. */
export async function sendInPersonsPane(
  chat: Chat,
  session: Session,
  pane: PersonsPane,
  share: Share,
  sending: Sending,
): Promise<Reply> {
  await session.catchUp(chat, share.signal);
  const stopFollowing = chat.page.changed.on(() => session.follow(chat.name, chat.page.transcript));
  const reply = await sendShare(chat, share, {
    ...sending,
    place: pane === "session" ? () => (session.isShownIn(chat) ? "here" : session.placeIn(chat)) : undefined,
    beforeSend: () => session.enter(chat, share.jobId),
  }).finally(stopFollowing);
  session.settle(chat, share.jobId, reply);
  return reply;
}
