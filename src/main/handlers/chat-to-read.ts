import type { Call } from "../rpc/handler";
import type { Chat } from "../sessions/chat";
import type { OpenTargets } from "../sessions/open-targets";

/** An open target's chat. A desktop app that is named is opened first, since it is closed whenever it falls idle. */
export async function chatToRead(targets: OpenTargets, given: string | undefined, call: Call): Promise<Chat> {
  const name = targets.nameOf(given);
  const config = targets.find(name) || call.dryRun || !targets.isApp(name) ? undefined : targets.config(name, call);
  return config ? targets.loaded(config, call) : targets.require(name, call).chat;
}
