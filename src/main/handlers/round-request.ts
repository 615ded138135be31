import { BridgeError } from "../../shared/errors";
import type { ParsedParams } from "../../shared/methods";
import type { RoundRequest } from "../jobs/rounds/rounds";
import { callerId } from "../policy/connection";
import type { Call } from "../rpc/handler";
import { checkAttachment } from "../send/attachment-file";
import type { Services } from "./services";

type RoundParams = ParsedParams<"ask.detach">;

/** The prompt and its files, checked before anything is opened. */
export function messageRequest(params: Omit<ParsedParams<"send">, "target">, call: Call) {
  const { prompt, attach, model, timeout, typing } = params;
  if (prompt.trim() === "") throw new BridgeError("E014", "The prompt is empty. Give some text to send.");
  const files = attach.map(checkAttachment);
  return { prompt, model, timeout, files, paced: typing === "paced", callerId: callerId(call) };
}

/** Works out which targets and conversations an `ask` means. */
export async function roundRequest(services: Services, params: RoundParams, call: Call): Promise<RoundRequest> {
  const { targets, sessions } = services;
  const message = messageRequest(params, call);
  const earlier =
    params.conversation === undefined ? undefined : await locate(services, params.conversation, params, call);
  const named = [...new Set(earlier ? [earlier.target] : params.targets.map((name) => targets.nameOf(name)))];
  const place = earlier ?? (params.new ? "new" : undefined);
  if (params.session === undefined)
    return { ...message, place, targets: named.length > 0 ? named : [targets.nameOf(undefined)] };

  // A misspelt target must not become one of the session's for good.
  for (const name of named) targets.config(name, { ...call, progress: () => {} });
  const session = await sessions.use(params.session, named);
  const all = named.length > 0 ? named : session.targets;
  await call.permit(all.flatMap((target) => session.navigationTo(target)));
  return { ...message, place, session, targets: all };
}

/** Where an archived conversation is on its site. */
async function locate({ archive, targets }: Services, id: string, params: RoundParams, call: Call) {
  const { target, url } = await archive.show(id, call);
  if (params.new || params.targets.some((name) => targets.nameOf(name) !== target))
    throw new BridgeError("E014", `Conversation ${id} continues on ${target}. Leave out --new and -t.`);
  if (!url)
    throw new BridgeError(
      "E014",
      `Conversation ${id} has no address on its site, so it can't be continued. Start another with --new.`,
    );
  // The address is from the archive, which an import or an earlier config may have filled.
  await call.permit([{ kind: "navigate", url, target }]);
  return { target, url };
}
