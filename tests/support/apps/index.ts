import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request as forward, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { until } from "../until";
import { applications } from "./applications";
import { Backend, sendJson } from "./backend";

const host = "127.0.0.1";
/** Whatever an application's own settings allow, its pages load from this server only. */
const policy = { "content-security-policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:" };

export const applicationNames = Object.keys(applications);

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, host), "listening");
  return server.address().port;
}

/** Installs a whole chat application if need be, and serves it with no chats, on one origin with a scripted backend. */
export async function startApplication(name: string) {
  const [server, placeholder] = [createServer(), createServer()];
  const origin = `http://${host}:${await listen(server)}`;
  const port = await listen(placeholder);
  const home = mkdtempSync(join(tmpdir(), `${name}-`));
  const backend = new Backend();
  const launch = await applications[name]({ home, api: `${origin}/v1`, port: String(port) }).finally(() =>
    placeholder.close(),
  );

  server.on("request", (request, response) => {
    const url = new URL(request.url, origin);
    const override = launch.overrides?.[url.pathname];
    if (url.pathname === "/v1/chat/completions") void backend.complete(request, response);
    else if (override) sendJson(response, override(url));
    else proxy(port, request, response);
  });
  server.on("upgrade", ({ method, url, headers }, socket, head) => {
    const upstream = connect({ host, port, noDelay: true });
    const lines = Object.entries(headers).map(([key, value]) => `${key}: ${String(value)}\r\n`);
    upstream.write(`${method} ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    upstream.write(head);
    socket.on("error", () => upstream.destroy()).pipe(upstream);
    upstream.on("error", () => socket.destroy()).pipe(socket);
  });

  const [command, ...args] = launch.command;
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8", DO_NOT_TRACK: "1", ...launch.env };
  const child = spawn(command, args, { cwd: home, env, stdio: ["ignore", "ignore", "pipe"] });
  const output = text(child.stderr);
  async function close() {
    child.kill("SIGKILL");
    await output;
    server.close().closeAllConnections();
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
  const isUp = async () => {
    if (child.exitCode !== null) return true;
    const health = fetch(`http://${host}:${port}${launch.health}`, { signal: AbortSignal.timeout(5000) });
    return (await health.catch(() => undefined))?.ok;
  };
  const up = await until(isUp, `${name} to start`, 300_000).catch(() => false);
  if (!up || child.exitCode !== null) {
    await close();
    throw new Error(`${name} did not start: ${await output}`);
  }
  return { url: origin + (launch.start ?? "/"), backend, close };
}

function proxy(port: number, request: IncomingMessage, response: ServerResponse) {
  const { method, url: path, headers } = request;
  const upstream = forward({ host, port, method, path, headers, agent: false }, (answer) => {
    response.writeHead(answer.statusCode, { ...answer.headers, ...policy }).flushHeaders();
    answer.on("error", () => response.destroy()).pipe(response);
  });
  upstream.on("error", () => response.destroy());
  response.on("close", () => upstream.destroy());
  request.pipe(upstream);
}
