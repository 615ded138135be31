import { BridgeError } from "../shared/errors";
import type { Env } from "./paths";

/**
 * The kind of display that the app uses in this environment, if there is one. A Wayland desktop's XWayland comes first,
 * because only X11 lets a window appear without taking the keyboard, and draws windows that are never shown.
 */
export function displayType(env: Env, platform = process.platform): "Wayland" | "X11" | "Unknown" | undefined {
  if (platform !== "linux") return "Unknown";
  if (env.DISPLAY) return "X11";
  return env.WAYLAND_DISPLAY ? "Wayland" : undefined;
}

/** Left to itself Chromium chooses by XDG_SESSION_TYPE, which MCP clients and services don't pass on. */
export function displaySwitches(env: Env, platform = process.platform): string[] {
  const type = displayType(env, platform);
  return type === "X11" || type === "Wayland" ? [`--ozone-platform=${type.toLowerCase()}`] : [];
}

export function noDisplay(): BridgeError {
  return new BridgeError(
    "E001",
    "No graphical display detected. AI-CLI-Bridge cannot run headless. Run it in a desktop session, with DISPLAY and XAUTHORITY, or WAYLAND_DISPLAY and XDG_RUNTIME_DIR, set.",
  );
}
