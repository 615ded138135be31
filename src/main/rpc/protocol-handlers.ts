import type { protocolMethods } from "../../shared/methods/protocol";
import type { Services } from "../services";
import { connectionHandlers } from "./connection-handlers";
import type { Handlers } from "./handler";
import { subscriptionHandlers } from "./subscriptions";
import { appSurroundings } from "./surroundings";

export function protocolHandlers(services: Services): Handlers<keyof typeof protocolMethods> {
  return { ...connectionHandlers(() => true), ...subscriptionHandlers(services, appSurroundings(services)) };
}
