import type { Caller } from "../../shared/caller";
import { BridgeError } from "../../shared/errors";
import type { Risk } from "../../shared/methods/method";
import { arrive } from "../conversation/navigation";
import { targetName } from "../targets/target-name";
import type { Chat } from "./chat";
import type { ConfigReader, OpenTargets } from "./open-targets";
import type { Session } from "./session";

/** Runs work in the pane that shows one of a session's conversations, opening it again if it has closed. */
export async function inSessionPane<Value>(
  targets: OpenTargets,
  session: Session,
  given: string | undefined,
  caller: Caller & ConfigReader & { permit: (risks: Risk[]) => Promise<void> },
  work: (chat: Chat) => Promise<Value>,
): Promise<Value> {
  const [target, ...others] = session.targets.filter((name) => given === undefined || name === targetName(given));
  if (target === undefined || others.length > 0)
    throw new BridgeError(
      "E014",
      `Choose one of session ${session.name}'s targets with -t: ${session.targets.join(", ")}.`,
    );
  await caller.permit(session.navigationTo(target));
  const config = targets.config(target, caller);
  return targets.background.use(config, { owner: session, url: session.urlOn(target) }, caller, async (chat) => {
    const { page, queue } = chat;
    // A reply in progress is in the session's conversation, and can be listed as it grows.
    if (!chat.replying) await queue.run(caller.signal, () => arrive(page, session.placeIn(chat), caller.signal));
    return work(chat);
  });
}
