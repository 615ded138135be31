import { homedir } from "node:os";
import { join, resolve } from "node:path";

export type Env = Record<string, string | undefined>;

/** No shell expands the `~` in an MCP client's settings or a service file. */
const absolute = (path: string) => resolve(path.replace(/^~(?=$|[\\/])/, homedir));

/** Where everything is kept. AI_CLI_BRIDGE_HOME moves all of it. */
export function homePaths(env: Env = process.env, platform = process.platform) {
  const home = absolute(env.AI_CLI_BRIDGE_HOME || "~/.ai_cli_bridge");
  const [config, data, cache] = [join(home, "config"), join(home, "data"), join(home, "cache")];
  return {
    home,
    config,
    data,
    cache,
    logs: join(home, "logs"),
    templates: join(home, "templates"),
    flows: join(home, "flows"),
    schedules: join(data, "schedules.json"),
    bundles: join(cache, "bundles"),
    profiles: join(data, "profiles"),
    throwaway: join(cache, "throwaway"),
    database: join(data, "history.db"),
    files: join(data, "files"),
    runs: join(data, "runs"),
    electron: join(data, "electron"),
    locks: join(cache, "locks"),
    socket: env.AI_CLI_BRIDGE_SOCKET ? absolute(env.AI_CLI_BRIDGE_SOCKET) : socketPath(cache, platform),
  };
}
export type HomePaths = ReturnType<typeof homePaths>;

// The system cuts a longer socket path without an error.
export const socketPathBytes = 103;

function socketPath(cache: string, platform: NodeJS.Platform): string {
  const usual = join(cache, "bridge.sock");
  if (platform === "win32" || Buffer.byteLength(usual) <= socketPathBytes) return usual;
  const name = process.getBuiltinModule("node:crypto").createHash("sha256").update(cache).digest("hex").slice(0, 16);
  // Not TMPDIR: every process has to arrive at the same path, whatever its environment.
  return `/tmp/ai-cli-bridge-${process.getuid?.()}/${name}.sock`;
}
