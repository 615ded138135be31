import type { PageConfig } from "../shared/config";
import type { PageCallName, pageCalls } from "../shared/page-calls";
import type { PageHandlers } from "../shared/page-calls/page-call";
import { watchFileInputs } from "./input/attachments";
import { inputHandlers } from "./input/calls";
import { pointingHandlers, watchPresses } from "./input/clicks";
import { keyHandlers } from "./input/keys";
import { sidebarHandlers } from "./input/sidebar";
import { observeHandlers } from "./observe/calls";
import { readingHandlers } from "./read/calls";
import { recordHandlers } from "./record/calls";
import { teachHandlers } from "./teach/calls";
import { watchHandlers } from "./watch/calls";
import { Watcher } from "./watch/watcher";

export { elementOf } from "./dom/refs";

// A frame gets this script only to be read, and is never given a config.
const noConfig: PageConfig = { selectors: {}, message_id: [], heading_shift: 0 };
let started: Watcher | undefined;
const watcher = () => (started ??= new Watcher(noConfig));
const page = () => watcher().page;
watchFileInputs(page);
watchPresses(page);

const handlers: PageHandlers<typeof pageCalls> = {
  ...watchHandlers(watcher),
  ...inputHandlers(page),
  ...keyHandlers(),
  ...sidebarHandlers(page),
  ...pointingHandlers,
  ...readingHandlers(() => started?.page.parts.config ?? noConfig),
  ...teachHandlers(() => page().refresh().query),
  ...observeHandlers(() => started?.page.refresh().controls.composer()),
  ...recordHandlers(() => page().refresh().controls),
};

/** Main's way in. The script lives in an isolated world, so the site can neither call this nor answer for it. */
export function call(name: PageCallName, params: never): unknown {
  return handlers[name](params);
}
