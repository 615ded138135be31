import { appMethods } from "../../shared/methods/apps";
import { batchMethods } from "../../shared/methods/batch";
import { flowMethods } from "../../shared/methods/flows";
import { libraryMethods } from "../../shared/methods/library";
import { scheduleMethods } from "../../shared/methods/schedules";
import { modelHelpMethods } from "../../shared/methods/model-help";
import { templateMethods } from "../../shared/methods/templates";
import { verifyMethods } from "../../shared/methods/verify";
import type { Handlers } from "../rpc/handler";
import { archiveHandlers } from "./archive";
import { chatHandlers } from "./chat";
import { diagnosticHandlers } from "./diagnostics";
import { jobHandlers } from "./jobs";
import { meaningHandlers } from "./meaning";
import { mirrorHandlers } from "./mirror";
import { onDemand } from "./on-demand";
import { observeHandlers } from "./observe";
import { paneHandlers } from "./panes";
import { protocolHandlers } from "./protocol";
import type { Services } from "./services";
import { sessionHandlers } from "./sessions";
import { syncHandlers } from "./sync";
import { targetHandlers } from "./targets";
import { vaultHandlers } from "./vault";

/** A handler for every method in the table. */
export function createHandlers(services: Services): Handlers {
  const { archive, jobs } = services;
  return {
    ...paneHandlers(services),
    ...chatHandlers(services),
    ...targetHandlers(services),
    ...meaningHandlers(services),
    ...protocolHandlers(services),
    ...observeHandlers(services),
    // These bring in the YAML, CSV and Markdown parsers, which most runs of the app never use.
    ...onDemand(flowMethods, async () => (await import("./flows")).flowHandlers(services)),
    ...onDemand(libraryMethods, async () => (await import("./library")).libraryHandlers(services)),
    ...onDemand(scheduleMethods, async () =>
      (await import("./schedules")).scheduleHandlers(services.configs, await services.unattended.scheduler()),
    ),
    ...onDemand(modelHelpMethods, async () => (await import("./model-help")).modelHelpHandlers(services)),
    ...onDemand(batchMethods, async () => (await import("./batch")).batchHandlers(services)),
    ...onDemand(templateMethods, async () => (await import("./templates")).templateHandlers(services.configs)),
    ...onDemand(verifyMethods, async () => (await import("./verify")).verifyHandlers(services)),
    ...vaultHandlers(services.vault),
    ...onDemand(appMethods, async () => (await import("./apps")).appHandlers(services)),
    ...syncHandlers(services),
    ...archiveHandlers(archive, jobs),
    ...mirrorHandlers(services.mirrors),
    ...jobHandlers(services),
    ...sessionHandlers(services),
    ...diagnosticHandlers(services),
  };
}
