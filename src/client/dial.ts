import { createConnection, type Socket } from "node:net";
import { endpointOf } from "../node/named-pipe";
import { systemCode } from "../shared/errors";
import { notResponding, notStarted } from "./connection-lost";

/** How long an app that is already running has to show that it is alive. */
export const handshakeSeconds = 10;

/** Resolves with nothing when no app is listening. */
export function dial(path: string, deadline = Date.now() + handshakeSeconds * 1000): Promise<Socket | undefined> {
  return new Promise((resolve, reject) => {
    const endpoint = endpointOf(path);
    if (!endpoint) return resolve(undefined);
    const socket = createConnection(endpoint, () => resolve(socket));
    socket.once("error", (error) => {
      const code = systemCode(error);
      // EAGAIN means that the socket's backlog is full, which it stays while the app is suspended.
      if (code === "EAGAIN" && Date.now() > deadline) reject(notStarted(notResponding(handshakeSeconds)));
      else if (code === "EAGAIN") setTimeout(() => resolve(dial(path, deadline)), 20);
      else if (code === "EACCES") reject(Object.assign(error, { path }));
      else resolve(undefined);
    });
  });
}
