import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { SetupError } from "./shell.js";

export const hasDisplay = () =>
  process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Calls `body` with the variables of a display: the person's, or else a private Xvfb with a window manager. */
export async function withDisplay(body, alwaysPrivate = false) {
  if (hasDisplay() && !alwaysPrivate) return body({});

  // Pictures are taken of a 1440×900 window, which needs room for its frame.
  const screen = process.env.BRIDGE_TEST_PICTURES ? "1600x1000x24" : "1440x900x24";
  const server = spawn("Xvfb", ["-displayfd", "3", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  // The window manager, and any app that a test left behind, end with the server.
  const stop = () => server.kill();
  process.once("exit", stop);
  try {
    const [number] = await Promise.race([once(server.stdio[3], "data"), once(server, "exit").then(() => [])]);
    if (!number) throw new SetupError("Xvfb did not start. Run `Xvfb :99` to see why, or set DISPLAY.");
    const display = { DISPLAY: `:${String(number).trim()}` };
    await startWindowManager({ ...process.env, ...display });
    return await body(display);
  } finally {
    stop();
  }
}

// Without one, nothing has the keyboard and no window can be minimised.
async function startWindowManager(env) {
  spawn("openbox", ["--sm-disable"], { env, stdio: "ignore" }).unref();
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await setTimeout(25)) {
    if (spawnSync("wmctrl", ["-m"], { env, stdio: "ignore" }).status === 0) return;
  }
  throw new SetupError("openbox did not start under Xvfb. Reinstall it, or set DISPLAY.");
}

/** Starts a private Wayland compositor, with or without XWayland. Returns its variables and a way to end it. */
export async function startWeston({ xwayland }) {
  const XDG_RUNTIME_DIR = mkdtempSync(join(tmpdir(), "bridge-weston-"));
  const WAYLAND_DISPLAY = "wayland-test";
  const options = ["--backend=headless-backend.so", "--use-pixman", "--no-config", "--idle-time=0"];
  if (xwayland) mkdirSync("/tmp/.X11-unix", { recursive: true });
  const weston = spawn(
    "weston",
    [...options, "--width=1440", "--height=900", `--socket=${WAYLAND_DISPLAY}`, ...(xwayland ? ["--xwayland"] : [])],
    { env: { PATH: process.env.PATH, XDG_RUNTIME_DIR }, stdio: ["ignore", "ignore", "pipe"] },
  );
  const stop = () => {
    weston.kill();
    rmSync(XDG_RUNTIME_DIR, { recursive: true, force: true });
  };
  process.once("exit", stop);
  let log = "";
  weston.stderr.on("data", (chunk) => (log += chunk));
  for (const deadline = Date.now() + 30_000; Date.now() < deadline && weston.exitCode === null; await setTimeout(25)) {
    const DISPLAY = /listening on display (:\d+)/.exec(log)?.[1];
    if (existsSync(join(XDG_RUNTIME_DIR, WAYLAND_DISPLAY)) && (DISPLAY || !xwayland))
      return { env: { XDG_RUNTIME_DIR, WAYLAND_DISPLAY, DISPLAY }, stop };
  }
  stop();
  throw new SetupError(`weston did not start:\n${log}`);
}
