import { abortable } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { BridgeError } from "../../shared/errors";
import type { ParsedParams, Result } from "../../shared/methods";
import { loadableUrl } from "../conversation/conversation-url";
import { enter, ready } from "../conversation/navigation";
import { hostProblem, needsComposer } from "../targets/app-targets";
import type { ConfigReader, OpenTargets } from "./open-targets";

/** The spec's `open`: opens or adopts a target's pane, waits until it is signed in and ready, and holds it. */
export async function openAndHold(
  targets: OpenTargets,
  { target, conversation, force, host, throwaway }: ParsedParams<"open">,
  call: Caller & ConfigReader,
): Promise<Result<"open">> {
  const step = (message: string) => call.progress({ type: "step", message });
  const { name } = targets.config(target, { ...call, progress: () => {} });
  if (targets.isHeld(name) && !force) {
    throw new BridgeError(
      "E005",
      `${name} is already open. Close that session with \`ai-cli-bridge close ${name}\`, or use --force.`,
    );
  }
  const running = targets.find(name)?.chat.page.config;
  const differs = running && ((host && host !== running.host) || (throwaway && !running.throwaway));
  if (force || differs) await targets.close(name);
  const loadedConfig = targets.config(name, call);
  const config = { ...loadedConfig, host: host ?? loadedConfig.host, throwaway: throwaway || loadedConfig.throwaway };
  const problem = hostProblem(config);
  if (problem)
    throw new BridgeError(
      "E003",
      `${name} can't be opened that way: ${problem.key} ${problem.message}. Correct its config.`,
    );
  // A desktop app's addresses are known only once it is open.
  const url = conversation === undefined || config.host === "app" ? undefined : loadableUrl(conversation, config);
  const adopted = targets.find(name);
  targets.hold(name, { throwaway });
  try {
    const { chat, loaded } = await targets.ensure(config, call, url);
    if (adopted) chat.page.log.startFile();
    step(config.host === "app" ? "Found the app's window" : `Browser launched (PID: ${process.pid})`);
    await abortable(adopted ? loaded.catch(() => {}) : loaded, call.signal);
    await chat.queue.run(call.signal, async () => {
      chat.page.configure(config);
      if (conversation !== undefined && (adopted || !url))
        await enter(chat.page, loadableUrl(conversation, chat.page.config), call.signal);
      step(`Loaded: ${chat.page.signals.url}`);
      if (needsComposer(config)) await ready(chat.page, call.signal, true);
    });
    const outcome = needsComposer(config) ? "Ready (auth verified)" : "Ready";
    chat.page.log.info(`${outcome}.`);
    step(outcome);
    return { ...chat.info, pid: process.pid };
  } catch (error) {
    // The pane stays up, for signing in.
    targets.dropHold(name);
    throw error;
  }
}
