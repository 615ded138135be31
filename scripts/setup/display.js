import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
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
