import { accountHandlers } from "./chat/account-handlers";
import { blockHandlers } from "./chat/block-handlers";
import { exchangeHandlers } from "./chat/exchange-handlers";
import { paneHandlers } from "./chat/pane-handlers";
import { doctorHandler } from "./diagnostics/doctor";
import { statusHandler } from "./diagnostics/status";
import { meaningHandlers } from "./meaning/meaning-handlers";
import { protocolHandlers } from "./rpc/protocol-handlers";
import { observeHandlers } from "./observe/observe-handlers";
import { flowHandlers } from "./flows/flow-handlers";
import { batchHandlers } from "./flows/batch-handlers";
import { syncHandlers } from "./chat/sync-handlers";
import type { Handlers } from "./rpc/handler";
import type { Services } from "./services";
import { setupHandlers } from "./targets/setup-handlers";

/** A handler for every method in the table. */
export function createHandlers(services: Services): Handlers {
  const { configs, targets, archive, jobs, events } = services;
  return {
    ...paneHandlers(targets),
    ...exchangeHandlers(targets, archive),
    ...blockHandlers(targets, archive),
    ...accountHandlers(targets, services),
    ...setupHandlers(configs, {
      stateOf: (name) => targets.find(name)?.chat.info.state,
      changed: (name) => {
        if (targets.find(name)) targets.require(name, { env: {}, progress: () => {} });
        events.emit({ type: "targets_changed" });
      },
    }),
    ...meaningHandlers(services),
    ...protocolHandlers(services),
    ...observeHandlers(services),
    ...flowHandlers(services),
    ...batchHandlers(services),
    ...syncHandlers(services),
    ...archive.handlers,
    ...jobs.handlers,
    status: statusHandler(targets, configs),
    doctor: doctorHandler(targets, configs),
    show: async ({ target }, call) => {
      const open = target === undefined ? undefined : await targets.ensure(targets.config(target, call), call);
      services.window().show(open?.chat.name);
      await open?.chat.page.pane.page.raise?.();
      return {};
    },
    quit: () => {
      // After the answer has gone out.
      setImmediate(services.quit);
      return { pid: process.pid };
    },
  };
}
