import { makePrivateFolder } from "../../node/private-files";
import type { Caller } from "../../shared/caller";
import { BridgeError } from "../../shared/errors";
import type { PaneInfo } from "../../shared/methods/panes";
import { ready } from "../conversation/navigation";
import { howToQuit } from "../panes/browser/quit-browser";
import type { ConfigReader, OpenTargets, OpenTargetsParts } from "./open-targets";

/** Moves a target to the person's own browser, where sign-in pages that refuse an embedded one accept them. */
export async function signIn(
  { targets, configs, hosts, events }: OpenTargetsParts & { targets: OpenTargets },
  target: string | undefined,
  call: Caller & ConfigReader,
): Promise<PaneInfo> {
  const step = (message: string) => call.progress({ type: "step", message });
  const present = targets.config(target, call);
  const { name } = present;
  if (present.host === "app" || present.throwaway) {
    const what = present.host === "app" ? "is a desktop app" : "has a throw-away profile";
    throw new BridgeError("E014", `${name} ${what}, so a browser can't sign in for it. Sign in where it is shown.`);
  }
  const config = { ...present, host: "browser" as const };
  const profile = configs.profile(name);
  const held = targets.isHeld(name);
  makePrivateFolder(profile);
  await hosts.browser.signIn?.({
    config,
    profile,
    signal: call.signal,
    vacate: () => targets.close(name),
    started: () => step(`Sign in to ${name} in the browser that has opened, then ${howToQuit()} to go on.`),
  });
  const own = configs.own(name);
  if (own.host !== "browser") {
    configs.save(name, { ...own, host: "browser" });
    events.emit({ type: "targets_changed" });
    step(`Set "host": "browser" in ${configs.path(name)}`);
  }
  // Something may have opened the embedded pane again meanwhile.
  if (targets.find(name)?.chat.page.config.host === "embedded") await targets.close(name);
  const chat = await targets.loaded(config, call);
  await chat.queue.run(call.signal, () => ready(chat.page, call.signal));
  if (held) targets.hold(name);
  return chat.info;
}
