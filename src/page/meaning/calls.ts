import type { meaningCalls } from "../../shared/page-calls/meaning";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import { composerText } from "../composer";
import { isValidSelector } from "../parts";
import type { Watcher } from "../watcher";
import { outline } from "./outline";
import { teach } from "./teach";
import { promptSelector } from "./turn-selectors";

export function meaningHandlers(watcher: () => Watcher): PageHandlers<typeof meaningCalls> {
  const fallbacks = () => watcher().catchUp().fallbacks;
  let lesson: AbortController | undefined;
  return {
    seekSend: ({ enterFailed }) => fallbacks().seekSend(enterFailed),
    seekReply: ({ prompt, patienceMs }) => fallbacks().seekReply(prompt, patienceMs),
    lessons: ({ complete }) => {
      fallbacks().conclude(complete);
      const { found, memory, alertsAreTurns } = fallbacks();
      return { found, memory, alertsAreTurns };
    },
    examine: (parts) => {
      const { controls, thread } = watcher();
      const { config, query, enabled } = fallbacks();
      if (enabled && !controls.composer()) fallbacks().seekComposer();
      if (enabled && controls.find("send_button").length === 0) fallbacks().seekSend();
      const count = (selectors: string[] = []) =>
        selectors
          .filter(isValidSelector)
          .map((css) => query(css).length)
          .find(Boolean) ?? 0;
      const composer = controls.composer();
      return {
        matches: Object.fromEntries(parts.map((part) => [part, count(config.selectors[part])])),
        found: {
          ...(enabled && count(config.selectors.user_blocks) === 0 && promptSelector(thread.turns, query)),
          ...fallbacks().found,
        },
        guesses: fallbacks().guesses,
        hasPrompts: thread.turns.some(({ role }) => role === "user"),
        hasDraft: composer !== undefined && composerText(composer) !== "",
      };
    },
    outline: () => outline(document.documentElement),
    teach: () => {
      lesson?.abort();
      lesson = new AbortController();
      return teach(fallbacks().query, lesson.signal);
    },
    stopTeaching: () => lesson?.abort(),
  };
}
