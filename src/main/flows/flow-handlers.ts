import type { flowMethods } from "../../shared/methods/flows";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function flowHandlers(_services: Services): Handlers<keyof typeof flowMethods> {
  return {};
}
