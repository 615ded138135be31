import type { OpenTargets, OpenTargetsParts } from "./chat/open-targets";
import type { Jobs } from "./jobs/jobs";
import type { AppWindow } from "./window/app-window";

/** The running app's parts, as handlers need them. */
export interface Services extends OpenTargetsParts {
  targets: OpenTargets;
  jobs: Jobs;
  window: () => AppWindow;
  quit: () => void;
}
