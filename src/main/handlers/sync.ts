import { join } from "node:path";
import { BridgeError } from "../../shared/errors";
import type { syncMethods } from "../../shared/methods/sync";
import type { Handlers } from "../rpc/handler";
import type { Services } from "./services";
import { signIn } from "../sessions/sign-in";
import { expandTargets } from "../targets/groups";
import { sync } from "../jobs/sync/sync";

export function syncHandlers(services: Services): Handlers<keyof typeof syncMethods> {
  const { targets, configs, jobs, archive } = services;
  const running = new Set<string>();
  return {
    sign_in: ({ target }, call) => signIn(services, target, call),
    "sync.targets": ({ targets: named }, { env }) => {
      if (named.length > 0) return expandTargets(configs, named);
      return expandTargets(configs, ["all"]).filter((name) => {
        try {
          return configs.load(name, env).config.history;
        } catch {
          // Its own sync reports what is wrong with its config.
          return true;
        }
      });
    },
    sync: async (params, call) => {
      const config = targets.config(params.target, call);
      const { name } = config;
      if (!config.history)
        throw new BridgeError(
          "history_off",
          `${name} has "history": false, so nothing is stored. Set it to true to sync.`,
        );
      if (running.has(name))
        throw new BridgeError(
          "already_running",
          `${name} is being synced already. Wait for that to end, or cancel it.`,
        );
      running.add(name);
      try {
        const resume = { method: "sync" as const, params: { ...params, target: name } };
        const orderFile = join(configs.paths.cache, "sync", `${name}.json`);
        return await jobs.run({ kind: "sync", title: `Sync ${name}`, resume }, call, (job) =>
          targets.background.use(config, { single: true }, { ...call, signal: job.signal }, (chat) =>
            chat.queue.run(job.signal, () => sync(chat, archive, { ...params, orderFile }, job)),
          ),
        );
      } finally {
        running.delete(name);
      }
    },
  };
}
