import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { executableIn } from "../../../src/client/electron-path";
import { automationSwitches, browserSwitches, browserVersion } from "../../../src/main/panes/browser/browser-command";
import { confinementError, requireAccess } from "../../../src/main/panes/browser/confinement";
import { browserCandidates } from "../../../src/main/panes/browser/find-browser";
import { freeProfile, holderOf } from "../../../src/main/panes/browser/profile-lock";
import { askToQuit, howToQuit } from "../../../src/main/panes/browser/quit-browser";
import { listen } from "../../../src/main/rpc/socket-server";
import { neverAborts } from "../../../src/node/deadline";
import { displaySwitches } from "../../../src/node/display";
import { endpointOf } from "../../../src/node/named-pipe";
import { homePaths } from "../../../src/node/paths";

let dir;
beforeEach(() => void (dir = mkdtempSync(join(tmpdir(), "bridge-"))));
afterEach(() => rmSync(dir, { recursive: true }));

function file(name, contents = "") {
  writeFileSync(join(dir, name), contents);
  return join(dir, name);
}

test.for([
  ["linux", { DISPLAY: ":0", WAYLAND_DISPLAY: "wayland-0" }, ["--ozone-platform=x11"]],
  ["linux", { DISPLAY: "", WAYLAND_DISPLAY: "wayland-0" }, ["--ozone-platform=wayland"]],
  ["linux", { DISPLAY: ":0", XDG_SESSION_TYPE: "wayland" }, ["--ozone-platform=x11"]],
  ["darwin", { DISPLAY: ":0" }, []],
  ["win32", {}, []],
])("the display on %s with %o", ([platform, env, switches]) => {
  expect(displaySwitches(env, platform)).toEqual(switches);
});

test("each system's Electron has its own name", () => {
  expect(executableIn("dist", "win32")).toBe(join("dist", "electron.exe"));
  expect(executableIn("dist", "darwin")).toBe(join("dist", "Electron.app/Contents/MacOS/Electron"));
});

describe("the person's browser", () => {
  const windows = {
    PATH: "C:\\Tools;.",
    "ProgramFiles(x86)": "C:\\Program Files (x86)",
    LOCALAPPDATA: "C:\\Users\\Zoë\\AppData\\Local",
  };

  test.for([
    ["win32", windows, "C:\\Tools\\chrome.exe"],
    ["win32", windows, "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe"],
    ["win32", windows, "C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe"],
    ["win32", windows, "C:\\Users\\Zoë\\AppData\\Local\\Chromium\\Application\\chrome.exe"],
    ["win32", { ...windows, AI_CLI_BRIDGE_BROWSER: "brave" }, "C:\\Tools\\brave.exe"],
    ["darwin", {}, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
    ["darwin", { HOME: "/Users/zoe" }, "/Users/zoe/Applications/Chromium.app/Contents/MacOS/Chromium"],
    ["linux", { PATH: "/usr/bin:." }, "/usr/bin/chromium"],
    ["linux", { HOME: "/home/zoe" }, "/home/zoe/.local/share/flatpak/exports/bin/com.google.Chrome"],
  ])("is looked for on %s at $2", ([platform, env, path]) => {
    const candidates = browserCandidates(env, platform);
    expect(candidates).toContain(path);
    expect(candidates.filter((candidate) => !/^(\/|C:\\)/.test(candidate))).toEqual([]);
  });

  test("keeps its security updates while the person signs in", () => {
    for (const off of ["--disable-component-update", "--disable-background-networking"]) {
      expect(browserSwitches("/profile")).not.toContain(off);
      expect(automationSwitches).toContain(off);
    }
  });

  test("is not asked for its version on Windows, where that opens a window", async () => {
    expect(await browserVersion(process.execPath, "win32")).toBe("");
    expect(await browserVersion(process.execPath, "darwin")).toMatch(/^v\d+/);
  });

  test("is asked to quit, not killed", () => {
    const system = { signal: vi.fn(), run: vi.fn() };
    askToQuit(7, "win32", system);
    askToQuit(8, "darwin", system);
    expect(system.run.mock.calls).toEqual([["taskkill", ["/PID", "7"]]]);
    expect(system.signal.mock.calls).toEqual([[8, "SIGINT"]]);
    expect(howToQuit("darwin")).toContain("Cmd-Q");
    expect(howToQuit("linux")).not.toContain("Cmd-Q");
  });

  test.skipIf(process.platform === "win32")("has its profile to itself", async () => {
    await freeProfile(dir, neverAborts, "win32", 0);
    file("lockfile");
    await freeProfile(dir, neverAborts, "win32", 0);
    // A folder stands in for a file that Windows won't open for writing.
    rmSync(join(dir, "lockfile"));
    mkdirSync(join(dir, "lockfile"));
    await expect(freeProfile(dir, neverAborts, "win32", 0)).rejects.toMatchObject({ code: "E005" });

    symlinkSync(`a-host-${process.pid}`, join(dir, "SingletonLock"));
    expect(holderOf(dir, "linux")).toBeUndefined();
    await expect(freeProfile(dir, neverAborts, "darwin", 0)).rejects.toThrow(`process ${process.pid}`);
  });

  test.skipIf(process.platform === "win32")(
    "is refused as a snap, unless the profile is where a snap may write",
    () => {
      symlinkSync(file("snap", "\x7fELF"), join(dir, "chromium"));
      const ubuntu = file("chromium-browser", '#!/bin/sh\nexec /snap/bin/chromium "$@"\n');
      for (const program of [join(dir, "chromium"), ubuntu]) {
        const using = (folder) => () => requireAccess(program, folder, "/home/zoe");
        expect(using("/home/zoe/.ai_cli_bridge/data")).toThrow(/is a snap.*AI_CLI_BRIDGE_HOME/);
        expect(using("/srv/bridge")).toThrow("is a snap");
        expect(using("/home/zoe/bridge/data")).not.toThrow();
      }
      expect(confinementError(file("chrome", '#!/bin/sh\nexec /opt/chrome "$@"\n'), "/profile")).toBeUndefined();
    },
  );
});

describe("on Windows, the app's pipe", () => {
  test("has a new name at each start, which is noted in the home", async () => {
    // Elsewhere a pipe's name is a socket file in the working directory.
    const cwd = process.cwd();
    process.chdir(dir);
    const { socket, cache } = homePaths({ AI_CLI_BRIDGE_HOME: join(dir, "long".repeat(30)) }, "win32");
    mkdirSync(cache, { recursive: true });
    const names = new Set();
    for (let start = 0; start < 2; start++) {
      expect(endpointOf(socket, "win32")).toBeUndefined();
      const server = await listen(socket, async () => "pong", "win32");
      const name = endpointOf(socket, "win32");
      expect(name).toMatch(/^\\\\\.\\pipe\\ai-cli-bridge-[\da-f-]{36}$/);
      expect(readFileSync(join(cache, "bridge.sock"), "utf8")).toContain(name);
      const client = connect(name).end('{"jsonrpc":"2.0","id":1,"method":"status"}\n');
      expect(String((await once(client, "data"))[0])).toContain("pong");
      client.destroy();
      server.close();
      names.add(name);
    }
    expect(names.size).toBe(2);
    process.chdir(cwd);
  });

  test("is not dialled once its app has died, and can be named outright", () => {
    expect(endpointOf(file("bridge.sock", "\\\\.\\pipe\\old\n99999999\n"), "win32")).toBeUndefined();
    expect(endpointOf("\\\\.\\pipe\\mine", "win32")).toBe("\\\\.\\pipe\\mine");
  });
});
