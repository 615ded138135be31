import { homePaths } from "../node/paths";
import { scheduleMethods } from "../shared/methods/schedules";
import { templateMethods } from "../shared/methods/templates";
import { onDemand } from "./handlers/on-demand";
import { setupHandlers } from "./handlers/targets";
import { vaultHandlers } from "./handlers/vault";
import { createDispatch } from "./rpc/dispatch";
import type { Handlers } from "./rpc/handler";
import { serveStream } from "./rpc/serve-stream";
import { Configs } from "./targets/configs";
import { logFatalErrors } from "./targets/error-log";
import { Vault } from "./vault/vault";

logFatalErrors();
const configs = new Configs(homePaths());
// The CSV and YAML parsers load only for a check, so that `targets` and `init` start fast.
const checks = () => import("./handlers/checks");
const handlers: Partial<Handlers> = {
  ...setupHandlers(configs, { stateOf: () => undefined, changed: () => {} }),
  ...onDemand(templateMethods, async () => (await import("./handlers/templates")).templateHandlers(configs)),
  ...vaultHandlers(new Vault(configs.paths)),
  ...onDemand(scheduleMethods, async () => (await import("./handlers/schedules")).scheduleHandlers(configs)),
  "batch.check": async (params, call) => (await checks()).checkBatch(params, call),
  run: async (params, call) => (await checks()).checkFlows(configs)(params, call),
};
void serveStream({
  input: process.stdin,
  output: process.stdout,
  dispatch: createDispatch(handlers),
  name: "command line",
});
