import type { syncMethods } from "../../shared/methods/sync";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function syncHandlers(_services: Services): Handlers<keyof typeof syncMethods> {
  return {};
}
