import { BridgeError } from "../../shared/errors";
import type { observeMethods } from "../../shared/methods/observe";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function observeHandlers(_services: Services): Handlers<keyof typeof observeMethods> {
  const absent = () => {
    throw new BridgeError("E000", "This build can't observe a pane.");
  };
  return {
    observe: absent,
    diff: absent,
    query: absent,
    act: absent,
    screenshot: absent,
    scrape: absent,
    console: absent,
    evaluate: absent,
  };
}
