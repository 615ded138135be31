import { homePaths } from "../../node/paths";
import { createDispatch } from "../rpc/dispatch";
import { serveStream } from "../rpc/serve-stream";
import { Configs } from "./configs";
import { setupHandlers } from "./setup-handlers";

const handlers = setupHandlers(new Configs(homePaths()), { stateOf: () => undefined, changed: () => {} });
void serveStream({
  input: process.stdin,
  output: process.stdout,
  dispatch: createDispatch(handlers),
  name: "command line",
});
