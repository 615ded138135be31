import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { ZipFile } from "yazl";
import { electronFlags, electronPackage } from "../../src/client/electron-path";
import { Bridge, gate, until } from "../support";
import { expectFailure } from "../support/expect-failure";

const { folder, version } = electronPackage();
const zipName = `electron-v${version}-${process.platform}-${process.arch}.zip`;

function newBridge(env = {}) {
  const bridge = new Bridge(env);
  onTestFinished(() => bridge.dispose());
  return bridge;
}

/** A machine with no Electron, and a mirror whose "Electron" is a script that runs the real one. */
async function withMirror({ held = Promise.resolve(), status = 200 } = {}) {
  const zip = new ZipFile();
  zip.addBuffer(Buffer.from(`#!/bin/sh\nexec "${process.execPath}" "$@"\n`), "electron", { mode: 0o100755 });
  zip.addBuffer(Buffer.alloc(3e6), "resources.pak", { compress: false });
  zip.end();
  const bytes = await buffer(zip.outputStream);
  const mirror = { downloads: 0 };
  const server = createServer(async ({ url }, response) => {
    if (url.endsWith("/SHASUMS256.txt"))
      return response.end(`${createHash("sha256").update(bytes).digest("hex")} *${zipName}\n`);
    mirror.downloads++;
    response.writeHead(url === `/v${version}/${zipName}` ? status : 404, { "content-length": bytes.length });
    response.write(bytes.subarray(0, 2e6));
    await held;
    response.end(bytes.subarray(2e6));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const bridge = newBridge({
    ELECTRON_OVERRIDE_DIST_PATH: undefined,
    ELECTRON_MIRROR: `http://127.0.0.1:${server.address().port}/`,
    electron_use_remote_checksums: "1",
  });
  bridge.env.XDG_CACHE_HOME = join(bridge.dir, "cache");
  return { bridge, mirror, cached: () => readdirSync(join(bridge.dir, "cache", "ai-cli-bridge")) };
}

describe.runIf(process.platform === "linux" && !existsSync(join(folder, "dist")))("Electron's download", () => {
  test("shows its progress on stderr, goes to the user's cache, and happens once", async () => {
    const end = gate();
    const { bridge, mirror, cached } = await withMirror({ held: end.opened });
    const first = bridge.start(["targets", "--json"]);
    await until(() => first.stderr().includes("Electron: 1 of 3 MB"), "progress");
    end.open();
    expect(JSON.stringify(JSON.parse((await first.done).stdout))).toContain("demo");
    expect(await bridge.run(["targets"])).toMatchObject({ code: 0, stderr: "" });
    expect(mirror.downloads).toBe(1);
    expect(cached()).toEqual([`electron-${version}-linux-${process.arch}`]);
  });

  test("leaves an MCP server answering", async () => {
    const end = gate();
    const { bridge, mirror } = await withMirror({ held: end.opened });
    const { child, stdout, done } = bridge.start(["mcp"], { stdin: null });
    const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    const request = (id, method, params) => {
      send({ id, method, params });
      const answers = () =>
        stdout()
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line));
      return until(() => answers().find((answer) => answer.id === id), method);
    };
    const clientInfo = { name: "test", version: "1" };
    await request(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    send({ method: "notifications/initialized" });
    const listed = request(2, "tools/call", { name: "list_targets", arguments: {} });
    await until(() => mirror.downloads === 1, "the download to begin");
    expect((await request(3, "tools/list", {})).result.tools).not.toEqual([]);
    end.open();
    expect(JSON.stringify((await listed).result)).toContain("demo");
    child.stdin.end();
    await done;
  });

  test("leaves nothing behind on Ctrl-C", async () => {
    const { bridge, mirror, cached } = await withMirror({ held: gate().opened });
    const { child, done } = bridge.start(["targets"]);
    await until(() => mirror.downloads === 1, "the download to begin");
    child.kill("SIGINT");
    expect((await done).code).toBe(130);
    expect(cached()).toEqual([]);
  });

  test.for([
    { fault: "a file that is not Electron's own", env: { electron_use_remote_checksums: undefined }, says: "checksum" },
    { fault: "a mirror that lacks it", status: 404, says: "404" },
  ])("refuses $fault, and keeps nothing", async ({ env, status, says }) => {
    const { bridge, cached } = await withMirror({ status });
    expect(await bridge.run(["targets"], { env })).toMatchObject({
      code: 3,
      stderr: expect.stringMatching(`E001 Electron could not be downloaded.*${says}`),
    });
    expect(cached()).toEqual([]);
  });

  test("names a cache that can't be written, and doesn't blame the network", async () => {
    const { bridge, mirror } = await withMirror();
    expectFailure(
      await bridge.run(["targets"], { env: { XDG_CACHE_HOME: bridge.file("a-file", "") } }),
      "E001",
      "can't be saved in",
    );
    expect(mirror.downloads).toBe(0);
  });
});

test.for([
  { runtime: "Electron 45, which has no libEGL.so", version: "45.8.2", files: [], gpu: true },
  { runtime: "a whole Electron 41.1.0", version: "41.1.0", files: ["libEGL.so"], gpu: true },
  { runtime: "the marked fallback", version: "45.8.2", files: ["FALLBACK"], gpu: false },
  { runtime: "a fallback with no mark", version: "41.1.0", files: [], gpu: false },
])("$runtime runs with the GPU: $gpu", ({ version, files, gpu }) => {
  const bridge = newBridge();
  bridge.file("version", version);
  for (const name of files) bridge.file(name, "");
  expect(electronFlags(join(bridge.dir, "electron"), "linux").includes("--disable-gpu")).toBe(!gpu);
  for (const platform of ["darwin", "win32"]) expect(electronFlags(join(bridge.dir, "electron"), platform)).toEqual([]);
});

test("doctor calls an older Electron out of date, and still passes", async () => {
  const { ok, checks } = await newBridge().json(["doctor", "--startup"]);
  const older = parseInt(process.versions.electron) < parseInt(version);
  expect(ok).toBe(true);
  expect(checks.find(({ name }) => name === "Electron")).toMatchObject(
    older ? { status: "warning", message: expect.stringContaining("out of date") } : { status: "ok" },
  );
});
