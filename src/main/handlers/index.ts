import { blockHandlers } from "../chat/block-handlers";
import { exchangeHandlers } from "../chat/exchange-handlers";
import { paneHandlers } from "../chat/pane-handlers";
import { syncHandlers } from "../chat/sync-handlers";
import { doctorHandler } from "../diagnostics/doctor";
import { statusHandler } from "../diagnostics/status";
import { meaningHandlers } from "../meaning/meaning-handlers";
import type { Handlers } from "../rpc/handler";
import { archiveHandlers } from "./archive";
import { batchHandlers } from "./batch";
import { flowHandlers } from "./flows";
import { jobHandlers } from "./jobs";
import { observeHandlers } from "./observe";
import { protocolHandlers } from "./protocol";
import type { Services } from "./services";
import { targetHandlers } from "./targets";

/** A handler for every method in the table. */
export function createHandlers(services: Services): Handlers {
  const { configs, targets, archive, jobs } = services;
  return {
    ...paneHandlers(targets),
    ...exchangeHandlers(targets, archive),
    ...blockHandlers(targets, archive),
    ...targetHandlers(services),
    ...meaningHandlers(services),
    ...protocolHandlers(services),
    ...observeHandlers(services),
    ...flowHandlers(services),
    ...batchHandlers(services),
    ...syncHandlers(services),
    ...archiveHandlers(archive),
    ...jobHandlers(jobs),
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
