import { z } from "zod";
import { debuggingUrl } from "../../../shared/config";
import { BridgeError } from "../../../shared/errors";
import { CdpConnection } from "./cdp-connection";

const versionSchema = z.object({ webSocketDebuggerUrl: z.url() });

/** Connects to an app that the person has started with `--remote-debugging-port`. */
export async function attach(name: string, address: string, signal: AbortSignal): Promise<CdpConnection> {
  const { host, port } = debuggingUrl(address) ?? {};
  try {
    // Neither a redirect nor the host in the answer is followed, since either could lead off this machine.
    const response = await fetch(`http://${host}/json/version`, { signal, redirect: "error" });
    const { pathname } = new URL(versionSchema.parse(await response.json()).webSocketDebuggerUrl);
    return await CdpConnection.overWebSocket(`ws://${host}${pathname}`, signal);
  } catch {
    throw new BridgeError(
      "E002",
      `No debugger answers for ${name} at ${host}. Start the app with --remote-debugging-port=${port}, then retry. An app that forbids debugging can't be a target.`,
    );
  }
}
