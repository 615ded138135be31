import { BridgeError } from "../../shared/errors";
import type { meaningMethods } from "../../shared/methods/meaning";
import type { Handlers } from "../rpc/handler";
import type { Services } from "../services";

export function meaningHandlers(_services: Services): Handlers<keyof typeof meaningMethods> {
  const missing = () => {
    throw new BridgeError("E010", "This method is not built yet.");
  };
  return { add: missing, teach: missing, "doctor.repair": missing, "doctor.report": missing };
}
