import { abortable } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { BridgeError } from "../../shared/errors";
import type { ParsedParams, Result } from "../../shared/methods";
import { loadableUrl } from "../conversation/conversation-url";
import { enter, ready } from "../conversation/navigation";
import type { ConfigReader, OpenTargets } from "./open-targets";

/** The spec's `open`: opens or adopts a target's pane, waits until it is signed in and ready, and holds it. */
export async function openAndHold(
  targets: OpenTargets,
  { target, conversation, force, host }: ParsedParams<"open">,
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
  const running = targets.find(name)?.chat.page.config.host;
  if (force || (host && running && host !== running)) await targets.close(name);
  const loadedConfig = targets.config(name, call);
  const config = { ...loadedConfig, host: host ?? loadedConfig.host };
  const url = conversation === undefined ? undefined : loadableUrl(conversation, config);
  const adopted = targets.find(name);
  targets.hold(name);
  try {
    const { chat, loaded } = await targets.ensure(config, call, url);
    if (adopted) chat.page.log.startFile();
    step(`Browser launched (PID: ${process.pid})`);
    await abortable(adopted ? loaded.catch(() => {}) : loaded, call.signal);
    await chat.queue.run(call.signal, async () => {
      chat.page.configure(config);
      if (adopted && url) await enter(chat.page, url, call.signal);
      step(`Loaded: ${chat.page.signals.url}`);
      await ready(chat.page, call.signal, true);
    });
    chat.page.log.info("Ready (auth verified).");
    step("Ready (auth verified)");
    return { ...chat.info, pid: process.pid };
  } catch (error) {
    // The pane stays up, for signing in.
    targets.dropHold(name);
    throw error;
  }
}
