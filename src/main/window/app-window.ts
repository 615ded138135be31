import { BrowserWindow } from "electron";
import type { Emitter } from "../../node/emitter";
import type { HomePaths } from "../../node/paths";
import type { TargetConfig } from "../../shared/config";
import type { AppEvent } from "../../shared/events";
import type { Stage } from "../panes/embedded/stage";
import type { Dispatch } from "../rpc/dispatch";

export interface WindowOptions {
  paths: HomePaths;
  stage: Stage;
  dispatch: Dispatch;
  events: Emitter<AppEvent>;
  /** The config that an open pane is running with. */
  configOf: (target: string) => TargetConfig | undefined;
  /** Whether an exchange or a job is running. */
  busy: () => boolean;
  /** Shuts the app down in good order. */
  quit: () => void;
  /** A command started the app, so the window appears without taking the keyboard. */
  background: boolean;
}

export interface AppWindow {
  /** Brings the window forward, with this target's pane in view. */
  show(target?: string): void;
}

/** Schemes that have to be registered before the app is ready. */
export const windowSchemes: Electron.CustomScheme[] = [];

export function openWindow({ quit }: WindowOptions): AppWindow {
  const window = new BrowserWindow({ show: false });
  window.on("closed", quit);
  window.showInactive();
  return { show: () => window.show() };
}
