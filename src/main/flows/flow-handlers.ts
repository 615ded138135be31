import { BridgeError } from "../../shared/errors";
import type { flowMethods } from "../../shared/methods/flows";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function flowHandlers(_services: Services): Handlers<keyof typeof flowMethods> {
  const missing = () => {
    throw new BridgeError("E000", "This build can't run flows.");
  };
  return { run: missing, record: missing, "record.stop": missing };
}
