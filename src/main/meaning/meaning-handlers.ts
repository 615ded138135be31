import type { meaningMethods } from "../../shared/methods/meaning";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function meaningHandlers(_services: Services): Handlers<keyof typeof meaningMethods> {
  return {};
}
