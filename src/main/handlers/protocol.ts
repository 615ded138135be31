import type { protocolMethods } from "../../shared/methods/protocol";
import { connectionHandlers } from "../rpc/connection-handlers";
import type { Handlers } from "../rpc/handler";
import { subscriptionHandlers, type AppFeed } from "../rpc/subscriptions";
import { appPolicyContext } from "./policy-context";
import type { Services } from "./services";

export function protocolHandlers(services: Services): Handlers<keyof typeof protocolMethods> {
  const { events, targets } = services;
  const feed: AppFeed = {
    events,
    openChats: () => targets.all.map(({ chat }) => chat),
    opened: targets.opened,
    requireOpen: (target) => targets.require(target).chat.name,
  };
  return { ...connectionHandlers(() => true), ...subscriptionHandlers(feed, appPolicyContext(services)) };
}
