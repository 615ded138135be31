import { homePaths } from "../node/paths";
import { setupHandlers } from "./handlers/targets";
import { createDispatch } from "./rpc/dispatch";
import { serveStream } from "./rpc/serve-stream";
import { Configs } from "./targets/configs";
import { logFatalErrors } from "./targets/error-log";

logFatalErrors();
const handlers = setupHandlers(new Configs(homePaths()), { stateOf: () => undefined, changed: () => {} });
void serveStream({
  input: process.stdin,
  output: process.stdout,
  dispatch: createDispatch(handlers),
  name: "command line",
});
