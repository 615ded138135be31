import { version } from "../../../package.json";
import { homePaths } from "../../node/paths";
import { BridgeError } from "../../shared/errors";
import { limits } from "../../shared/limits";
import { methods, type MethodName } from "../../shared/methods";
import { protocolVersion } from "../../shared/methods/protocol";
import { exportFolder, tighter, wantsDryRun } from "../../shared/modes";
import { withoutControls } from "../policy/approval";
import { audit } from "../policy/audit-log";
import { connectionState, callerName } from "../policy/connection";
import { readableFolders } from "../policy/readable-folders";
import type { Handlers } from "./handler";
import { openRpcDocument } from "./open-rpc";

const capabilities = ["batch", "cancel", "progress", "chunks", "dry_run", "trace"];
const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The methods that every process answers, with or without a window. */
export function connectionHandlers(
  serves: (name: MethodName) => boolean,
): Handlers<"hello" | "health" | "rpc.discover" | "cancel"> {
  let document: ReturnType<typeof openRpcDocument> | undefined;
  const offered = () =>
    serves("subscribe") ? [...capabilities, "subscriptions", "approvals", "sending", "deltas"] : capabilities;
  return {
    hello: ({ client, protocol, mode: wanted, allow_read: folders, trace, trace_screenshots }, { connection }) => {
      const state = connectionState(connection);
      const paths = homePaths();
      if (protocol !== undefined && protocol > protocolVersion)
        throw new BridgeError("E008", `This app speaks protocol ${protocolVersion}, not ${protocol}. Update it.`);
      const mode = wanted ?? state.mode ?? "standard";
      if (state.mode && (folders || tighter(mode, state.mode) !== mode)) {
        const wish = folders ? "allow_read" : mode;
        const who = callerName(connection);
        audit(paths.logs, {
          who,
          mode: state.mode,
          method: "hello",
          targets: [],
          decision: "denied",
          reason: "mode",
        });
        throw new BridgeError(
          "E013",
          `This connection is in ${state.mode} mode, and a mode can only tighten. Ask for ${wish} in a new connection's first call.`,
        );
      }
      if (folders) state.readable = readableFolders(folders);
      state.mode = mode;
      state.client ??= client && withoutControls(client).slice(0, 80);
      state.tracing ||= Boolean(trace);
      state.tracesScreenshots ||= trace_screenshots;
      return {
        protocol: protocolVersion,
        version,
        mode,
        dry_run: wantsDryRun(process.env),
        capabilities: offered(),
        export_folder: exportFolder(paths),
        limits: Object.fromEntries(Object.entries(limits).map(([name, value]) => [snakeCase(name), value])),
      };
    },
    health: () => ({
      ok: true,
      pid: process.pid,
      version,
      uptime_s: Math.round(process.uptime()),
      memory_mb: Math.round(process.memoryUsage.rss() / 2 ** 20),
      dry_run: wantsDryRun(process.env),
      capabilities: offered(),
    }),
    "rpc.discover": () => (document ??= openRpcDocument((Object.keys(methods) as MethodName[]).filter(serves))),
    cancel: ({ id }, { connection }) => ({ cancelled: connection.cancel?.(id) ?? false }),
  };
}
