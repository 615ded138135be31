import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import type { App } from "./app";

/** Loopback ports that note whatever reaches them, and a record of the names that the window looks up. */
export async function setTraps(app: App) {
  const caught: string[] = [];
  const tcp = createServer((socket) => {
    caught.push("a connection");
    socket.destroy();
  }).listen(0, "127.0.0.1");
  const udp = createSocket("udp4", () => caught.push("a datagram")).bind(0, "127.0.0.1");
  await Promise.all([once(tcp, "listening"), once(udp, "listening")]);
  const log = app.bridge.file("net-log.json", "");
  await app.electron.evaluate(({ session }, log) => session.fromPartition("window").netLog.startLogging(log), log);
  const name = "trap.localhost";
  return {
    name,
    tcp: `127.0.0.1:${(tcp.address() as AddressInfo).port}`,
    udp: `127.0.0.1:${udp.address().port}`,
    /** Ends the watch, and says what got out. */
    collect: async () => {
      await app.electron.evaluate(({ session }) => session.fromPartition("window").netLog.stopLogging());
      tcp.close();
      udp.close();
      return readFileSync(log, "utf8").includes(name) ? [...caught, "a look-up"] : caught;
    },
  };
}
