import { BridgeError } from "../shared/errors";
import type { Env } from "./paths";

/** The kind of display that this environment offers, if any. */
export function displayType(env: Env): "Wayland" | "X11" | "Unknown" | undefined {
  if (process.platform !== "linux") return "Unknown";
  if (env.WAYLAND_DISPLAY) return "Wayland";
  return env.DISPLAY ? "X11" : undefined;
}

export function noDisplay(): BridgeError {
  return new BridgeError(
    "E001",
    "No graphical display detected. AI-CLI-Bridge cannot run headless. Run it in a desktop session, with DISPLAY or WAYLAND_DISPLAY set.",
  );
}
