import type { Part } from "../../shared/config";
import type { meaningCalls } from "../../shared/page-calls/meaning";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import { composerText } from "../composer";
import { isShown } from "../dom";
import { isValidSelector } from "../parts";
import type { Watcher } from "../watcher";
import { outline } from "./outline";
import { teach } from "./teach";
import { promptSelector } from "./turn-selectors";

/** Parts that say something only while they show. A site may keep them in the page, hidden. */
const passing: Part[] = ["spinner", "stop_button", "error_indicator", "login_form", "human_check", "upload_busy"];

export function meaningHandlers(watcher: () => Watcher): PageHandlers<typeof meaningCalls> {
  const fallbacks = () => watcher().catchUp().fallbacks;
  let lesson: AbortController | undefined;
  return {
    seekSend: ({ enterFailed }) => fallbacks().controls.seekSend(enterFailed),
    seekReply: ({ prompt, patienceMs }) => fallbacks().seekReply(prompt, patienceMs),
    lessons: ({ complete }) => {
      fallbacks().conclude(complete);
      const { findings, alertsAreTurns } = fallbacks();
      const { found, memory } = findings;
      return { found, memory, alertsAreTurns };
    },
    examine: (parts) => {
      const { controls, thread } = watcher();
      const { config, query, enabled } = fallbacks().findings;
      if (enabled && !controls.composer()) fallbacks().controls.seekComposer();
      if (enabled && controls.find("send_button").length === 0) fallbacks().controls.seekSend();
      const count = (part: Part) =>
        (config.selectors[part] ?? [])
          .filter(isValidSelector)
          .map(
            (css) => query(css).filter((match) => !passing.includes(part) || isShown(match, { opacity: true })).length,
          )
          .find(Boolean) ?? 0;
      const composer = controls.composer();
      return {
        matches: Object.fromEntries(parts.map((part) => [part, count(part)])),
        found: {
          ...(enabled && count("user_blocks") === 0 && promptSelector(thread.turns, query)),
          ...fallbacks().findings.found,
        },
        guesses: fallbacks().findings.guesses,
        hasPrompts: thread.turns.some(({ role }) => role === "user"),
        hasDraft: composer !== undefined && composerText(composer) !== "",
      };
    },
    outline: () => outline(document.documentElement),
    teach: () => {
      lesson?.abort();
      lesson = new AbortController();
      return teach(fallbacks().findings.query, lesson.signal);
    },
    stopTeaching: () => lesson?.abort(),
  };
}
