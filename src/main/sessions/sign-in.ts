import { makePrivateFolder } from "../../node/private-files";
import type { Handler } from "../rpc/handler";
import type { Services } from "../handlers/services";
import { ready } from "../conversation/navigation";

/** Moves a target to the person's own browser, where sign-in pages that refuse an embedded one accept them. */
export function signInHandler({ targets, configs, hosts, events }: Services): Handler<"sign_in"> {
  return async ({ target }, call) => {
    const step = (message: string) => call.progress({ type: "step", message });
    const config = { ...targets.config(target, call), host: "browser" as const };
    const { name } = config;
    const profile = configs.profile(name);
    const claimed = targets.claims.has(name);
    makePrivateFolder(profile);
    await hosts.browser.signIn?.({
      config,
      profile,
      signal: call.signal,
      vacate: () => targets.close(name),
      started: () => step(`Sign in to ${name} in the browser that has opened, then close that browser to go on.`),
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
    await chat.exclusively(call.signal, () => ready(chat, call.signal));
    if (claimed) targets.claims.add(name);
    return chat.info;
  };
}
