import { BridgeError } from "../../shared/errors";
import type { ParsedParams } from "../../shared/methods";
import type { Composed } from "../jobs/prompts/compose";
import type { RoundRequest } from "../jobs/rounds/rounds";
import { callerId } from "../policy/connection";
import type { Call } from "../rpc/handler";
import { checkAttachment } from "../send/attachment-file";
import { expandTargets } from "../targets/groups";
import type { Services } from "./services";

type RoundParams = ParsedParams<"ask.detach">;

/** The prompt and its files, checked before anything is opened. */
export function messageRequest(params: Omit<ParsedParams<"send">, "target">, call: Call) {
  const { prompt, attach, model, timeout, typing } = params;
  const filesAlone = attach.length > 0 && call.connection.name === "window";
  if (prompt.trim() === "" && !filesAlone)
    throw new BridgeError("E014", "The prompt is empty. Give some text to send.");
  const files = attach.map(checkAttachment);
  return {
    prompt: prompt.trim() === "" ? "" : prompt,
    model,
    timeout,
    files,
    paced: typing === "paced",
    callerId: callerId(call),
    panes: call.panes,
  };
}

/** The code for templates, files and schemas is loaded only for a prompt that uses one of them. */
async function composed({ configs }: Services, params: RoundParams, call: Call): Promise<Composed> {
  const { prompt, instructions, template, files, schema } = params;
  const plain =
    (instructions ?? template ?? schema) === undefined && files.length + Object.keys(params.params).length === 0;
  if (plain) return { prompt, targets: [] };
  const [{ compose }, { Templates }] = await Promise.all([
    import("../jobs/prompts/compose"),
    import("../jobs/prompts/templates"),
  ]);
  return compose(params, new Templates(configs.paths.templates), call);
}

/** Works out what an `ask` sends, and to which targets and conversations. */
export async function roundRequest(services: Services, params: RoundParams, call: Call): Promise<RoundRequest> {
  const { targets, sessions, configs } = services;
  const { prompt, bundle, answer, ...template } = await composed(services, params, call);
  const judge = params.judge === undefined ? undefined : targets.config(params.judge, call).name;
  const message = {
    ...messageRequest({ ...params, prompt, model: params.model ?? template.model }, call),
    bundle,
    answer,
    judge,
    retries: params.retries,
    effort: params.effort,
    tools: params.tools,
    temporary: params.temporary,
  };
  if (params.temporary && params.conversation !== undefined)
    throw new BridgeError("E014", "An archived conversation can't become temporary. Leave out --conversation.");
  const earlier =
    params.conversation === undefined ? undefined : await locate(services, params.conversation, params, call);
  const known = params.session === undefined ? undefined : await sessions.find(params.session);
  const given = params.targets.length > 0 || known ? params.targets : template.targets;
  const named = earlier ? [earlier.target] : expandTargets(configs, given);
  const all =
    named.length > 0 ? named : params.session === undefined ? [targets.nameOf(undefined)] : (known?.targets ?? []);
  if (judge && all.length === 1)
    throw new BridgeError("E014", "--judge compares replies, so it needs at least two targets. Name them with -t.");
  // The guard rails know only of the targets that the parameters name.
  if (given !== params.targets) await call.permit(all.map((target) => ({ kind: "pane", target })));
  const place = earlier ?? (params.new ? "new" : undefined);
  if (params.session === undefined) return { ...message, place, targets: all };

  // A misspelt target must not become one of the session's for good.
  for (const name of named) targets.config(name, { ...call, progress: () => {} });
  const session = await sessions.use(params.session, named);
  await call.permit(all.flatMap((target) => session.navigationTo(target)));
  return { ...message, place, session, targets: all };
}

/** Where an archived conversation is on its site. */
async function locate({ archive, targets }: Services, id: string, params: RoundParams, call: Call) {
  const stored = await archive.show(id, call);
  const { target } = stored;
  const chat = stored.url ? undefined : targets.find(target)?.chat;
  if (chat?.page.config.provisional_url) {
    // The conversation may have begun so recently that the site has yet to give its address.
    await chat.page.awaitRealAddress(call.signal);
    await chat.capturer.save(chat.page, chat.page.transcript);
  }
  const { url } = chat ? await archive.show(id, call) : stored;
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
