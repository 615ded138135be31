import type { protocolMethods } from "../../shared/methods/protocol";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function protocolHandlers(_services: Services): Handlers<keyof typeof protocolMethods> {
  return {};
}
