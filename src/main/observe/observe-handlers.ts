import type { observeMethods } from "../../shared/methods/observe";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function observeHandlers(_services: Services): Handlers<keyof typeof observeMethods> {
  return {};
}
