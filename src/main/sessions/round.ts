import type { Caller } from "../../shared/caller";
import { toBridgeError } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import { ask, type AskRequest } from "../exchange/ask";
import { unsent } from "../exchange/result";
import type { ConfigReader, OpenTargets } from "./open-targets";

/** Sends one prompt to several targets at once, opening their panes if needed. A failure is part of its reply. */
export function askRound(
  targets: OpenTargets,
  names: string[],
  request: Omit<AskRequest, "config">,
  caller: Caller & ConfigReader,
): Promise<Reply[]> {
  const since = Date.now();
  async function askOne(name: string): Promise<Reply> {
    try {
      const config = targets.config(name, caller);
      const url = typeof request.place === "object" ? request.place.url : undefined;
      const chat = await targets.loaded(config, caller, url);
      return await ask(chat, { ...request, config }, caller);
    } catch (error) {
      return unsent(name, toBridgeError(error), since);
    }
  }
  return Promise.all(
    [...new Set(names)].map(async (name) => {
      const reply = await askOne(name);
      if (names.length > 1) caller.progress({ type: "reply", reply });
      return reply;
    }),
  );
}
