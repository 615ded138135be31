import { batchMethods } from "../../shared/methods/batch";
import { flowMethods } from "../../shared/methods/flows";
import { blockHandlers } from "../sessions/blocks";
import { exchangeHandlers } from "./chat";
import { paneHandlers } from "./panes";
import { syncHandlers } from "./sync";
import { doctorHandler } from "../repair/doctor";
import { statusHandler } from "../sessions/status";
import { meaningHandlers } from "./meaning";
import type { Handlers } from "../rpc/handler";
import { archiveHandlers } from "./archive";
import { jobHandlers } from "./jobs";
import { onDemand } from "./on-demand";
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
    // These bring in the YAML, CSV and Markdown parsers, which most runs of the app never use.
    ...onDemand(flowMethods, async () => (await import("./flows")).flowHandlers(services)),
    ...onDemand(batchMethods, async () => (await import("./batch")).batchHandlers(services)),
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
