import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { BridgeError } from "../../client";

export interface Refusal {
  status: number;
  error: BridgeError;
}

const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const digest = (text: string) => createHash("sha256").update(text).digest();
const refusal = (status: number, message: string): Refusal => ({ status, error: new BridgeError("E013", message) });

/**
 * Why a request may not connect, if it may not. Any web page can make a browser call a loopback port: such a call has
 * the page's Origin, or, if the page's own name has been pointed at this machine, the page's Host.
 */
export function refusalOf({ host = "", origin, authorization = "" }: IncomingHttpHeaders, token: string) {
  // The port is not checked, because a tunnel may reach us from another one.
  if (!loopbackHost.test(host)) return refusal(403, "The Host header names another machine. Connect to 127.0.0.1.");
  // Some WebSocket libraries send the server's own address as their origin.
  if (origin !== undefined && origin.replace(/^(http|ws):\/\//, "") !== host)
    return refusal(403, "Requests from web pages are refused. Connect from a program, with no Origin header.");
  const [, given = ""] = /^Bearer +(\S+)$/i.exec(authorization) ?? [];
  if (!timingSafeEqual(digest(given), digest(token)))
    return refusal(401, "The token is missing or wrong. Send the one that `serve` printed, as Authorization: Bearer.");
  return undefined;
}
