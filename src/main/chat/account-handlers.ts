import type { Handlers } from "../rpc/handler";
import { targetName } from "../targets/target-name";
import type { OpenTargets, OpenTargetsParts } from "./open-targets";

export function accountHandlers(
  targets: OpenTargets,
  { configs, hosts, events }: OpenTargetsParts,
): Handlers<"sign_out" | "remove"> {
  async function signOut(given: string): Promise<string> {
    const name = targetName(given);
    // Fails for a name that is no target; a config that is broken is no reason to stay signed in.
    if (!configs.names().includes(name)) configs.own(name);
    await targets.close(name);
    for (const host of Object.values(hosts)) await host.forget(configs.profile(name));
    return name;
  }
  return {
    sign_out: async ({ target }) => {
      await signOut(target);
      return {};
    },
    remove: async ({ target }) => {
      configs.delete(await signOut(target));
      events.emit({ type: "targets_changed" });
      return {};
    },
  };
}
