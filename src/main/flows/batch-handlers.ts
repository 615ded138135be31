import type { batchMethods } from "../../shared/methods/batch";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function batchHandlers(_services: Services): Handlers<keyof typeof batchMethods> {
  return {};
}
