import { BridgeError } from "../shared/errors";
import { nestsDeeperThan } from "../shared/json-depth";
import { limits } from "../shared/limits";

/**
 * One JSON-RPC message as a line. The app refuses one past its limits without naming the call, so that is done here.
 */
export function requestLine(message: object): string {
  try {
    const json = JSON.stringify({ jsonrpc: "2.0", ...message });
    if (Buffer.byteLength(json) <= limits.socketMessageBytes && !nestsDeeperThan(json, limits.jsonDepth))
      return `${json}\n`;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new BridgeError(
    "E014",
    `The message is over ${limits.socketMessageBytes / 2 ** 20} MB, or nests deeper than ${limits.jsonDepth} levels. Send less at once.`,
  );
}
