import { BridgeError } from "../../shared/errors";
import type { batchMethods } from "../../shared/methods/batch";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function batchHandlers(_services: Services): Handlers<keyof typeof batchMethods> {
  return {
    batch: () => {
      throw new BridgeError("E000", "This build can't run batches.");
    },
  };
}
