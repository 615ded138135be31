import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { models } from "./backend";
import { fromCondaForge, fromNpm } from "./install";

/** What an application is set up with: a folder of its own, the scripted backend's address and a free port. */
interface Setting {
  home: string;
  api: string;
  port: string;
}

interface Launch {
  command: string[];
  env?: Record<string, string>;
  /** A path that answers once the server is up. */
  health: string;
  /** The path to give to `add`. */
  start?: string;
  /** JSON that is served in place of the server's own, by path. */
  overrides?: Record<string, (url: URL) => object>;
}

/** llama.cpp's web UI (SvelteKit), whose page calls the backend itself. The real server has no model, and only serves it. */
async function llamaCpp({ port }: Setting): Promise<Launch> {
  const prefix = await fromCondaForge(["llama.cpp=9222=cpu*"]);
  const data = models.map((id) => ({
    id,
    object: "model",
    aliases: [],
    tags: [],
    status: { value: "loaded", args: [] },
  }));
  const props = ({ searchParams }: URL) => ({
    role: searchParams.has("model") ? undefined : "router",
    model_path: searchParams.get("model") ?? "none",
    modalities: { vision: true, audio: false },
    default_generation_settings: { params: {}, n_ctx: 8192 },
  });
  return {
    command: [join(prefix, "bin", "llama-server"), "--host", "127.0.0.1", "--port", port, "--offline"],
    health: "/health",
    overrides: { "/props": props, "/v1/models": () => ({ object: "list", data }) },
  };
}

/** opencode's web UI (SolidJS), with every tool denied. All replies come over one event source that stays open. */
async function opencode({ home, api, port }: Setting): Promise<Launch> {
  const modules = await fromNpm("opencode-linux-x64@1.19.5");
  const project = join(home, "project");
  mkdirSync(project);
  const abilities = { attachment: true, reasoning: true, limit: { context: 100_000, output: 8000 } };
  const rig = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: api, apiKey: "none" },
    models: Object.fromEntries(models.map((name) => [name, { name, ...abilities }])),
  };
  const config = {
    ...Object.fromEntries(["autoupdate", "snapshot", "lsp", "formatter"].map((key) => [key, false])),
    share: "disabled",
    permission: { "*": "deny" },
    provider: { rig },
    enabled_providers: ["rig"],
    model: `rig/${models[0]}`,
    small_model: `rig/${models[0]}`,
  };
  // Each of these would reach the network, or read files outside its home.
  const disabled =
    "AUTOUPDATE MODELS_FETCH LSP_DOWNLOAD DEFAULT_PLUGINS CLAUDE_CODE EXTERNAL_SKILLS PROJECT_CONFIG SHARE";
  return {
    command: [
      join(modules, "opencode-linux-x64", "bin", "opencode"),
      "serve",
      "--hostname",
      "127.0.0.1",
      "--port",
      port,
    ],
    env: {
      ...Object.fromEntries(disabled.split(" ").map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
      OPENCODE_PURE: "1",
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      npm_config_offline: "true",
    },
    health: "/global/health",
    start: `/${Buffer.from(project).toString("base64url")}/session`,
  };
}

/** Chainlit (React, Socket.IO). conda-forge lacks three of its dependencies, for which chainlit/ has stand-ins. */
async function chainlit({ home, api, port }: Setting): Promise<Launch> {
  const dependencies = `python=3.12.15 aiofiles=25.1.0 aiohttp=3.14.5 aiosqlite=0.22.1 asyncer=0.0.17 click=8.5.0
    dataclasses-json=0.6.7 fastapi=0.136.3 filetype=1.2.0 greenlet=3.5.6 httpx=0.28.1 mcp=1.28.1 nest-asyncio=1.6.0
    packaging=26.3 pyjwt=2.15.1 python-dotenv=1.2.4 python-multipart=0.0.32 python-socketio=5.16.2 sqlalchemy=2.1.4
    tomli=2.5.0 uvicorn=0.48.0 watchfiles=1.1.1`;
  const prefix = await fromCondaForge(dependencies.split(/\s+/), "chainlit=2.10.0");
  cpSync(join(import.meta.dirname, "chainlit"), home, { recursive: true });
  const args = ["-m", "chainlit", "run", "app.py", "--headless", "--host", "127.0.0.1", "--port", port];
  return {
    command: [join(prefix, "bin", "python"), ...args],
    env: { API: api, MODELS: models.join(" "), CHAINLIT_AUTH_SECRET: "a value that only this test's server uses" },
    health: "/",
  };
}

export const applications = { "llama-cpp": llamaCpp, opencode, chainlit };
