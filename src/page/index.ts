import type { PageConfig } from "../shared/config";
import type { PageCallName, pageCalls } from "../shared/page-calls";
import type { PageHandlers } from "../shared/page-calls/page-call";
import { watchFileInputs } from "./attachments";
import { chatHandlers } from "./chat-calls";
import { meaningHandlers } from "./meaning/calls";
import { observeHandlers } from "./observe/calls";
import { recordHandlers } from "./record/calls";
import { pointingHandlers, watchPresses } from "./pointing";
import { readingHandlers } from "./read/calls";
import { sidebarHandlers } from "./sidebar";
import { Watcher } from "./watcher";

export { elementOf } from "./refs";

// A frame gets this script only to be read, and is never given a config.
const noConfig: PageConfig = { selectors: {}, message_id: [], heading_shift: 0 };
let started: Watcher | undefined;
const watcher = () => (started ??= new Watcher(noConfig));
watchFileInputs(watcher);
watchPresses(watcher);

const handlers: PageHandlers<typeof pageCalls> = {
  ...chatHandlers(watcher, (config) => watcher().configure(config)),
  ...meaningHandlers(watcher),
  ...observeHandlers(watcher),
  ...recordHandlers(watcher),
  ...sidebarHandlers(watcher),
  ...pointingHandlers,
  ...readingHandlers(() => started?.parts.config ?? noConfig),
};

/** Main's way in. The script lives in an isolated world, so the site can neither call this nor answer for it. */
export function call(name: PageCallName, params: never): unknown {
  return handlers[name](params);
}
