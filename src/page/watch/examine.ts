import type { Part, Selectors } from "../../shared/config";
import type { PageResult } from "../../shared/page-calls";
import { selectorsFromExamples } from "../detect";
import { isShown } from "../dom/layout";
import { isValidSelector } from "../dom/query";
import { composerText } from "../input/composer";
import type { PageModel } from "./page-model";

/** Parts that mean something only while they show. A site may keep them in the page, hidden. */
const transient: Part[] = ["spinner", "stop_button", "error_indicator", "login_form", "human_check", "upload_busy"];

/** Detects whatever is missing, and counts the matches of the config's own selectors for each of these parts. */
export function examine(page: PageModel, parts: Part[]): PageResult<"examine"> {
  const { controls, thread, detector, query } = page.refresh();
  if (detector.enabled && !controls.composer()) detector.detectComposer();
  if (detector.enabled && controls.find("send_button").length === 0) detector.detectSend();
  const count = (part: Part) =>
    (detector.config.selectors[part] ?? [])
      .filter(isValidSelector)
      .map((css) => query(css).filter((match) => !transient.includes(part) || isShown(match, { opacity: true })).length)
      .find(Boolean) ?? 0;
  const composer = controls.composer();
  return {
    matches: Object.fromEntries(parts.map((part) => [part, count(part)])),
    found: { ...(detector.enabled && count("user_blocks") === 0 && promptSelector(page)), ...detector.selectors },
    guesses: detector.summary,
    hasPrompts: thread.turns.some(({ role }) => role === "user"),
    hasDraft: composer !== undefined && composerText(composer) !== "",
  };
}

/** A `user_blocks` selector for turns whose roles have been inferred. */
function promptSelector({ thread, query }: PageModel): Selectors {
  const [prompt, reply] = ["user", "assistant"].map(
    (wanted) => thread.turns.findLast(({ role }) => role === wanted)?.anchor,
  );
  const { user_blocks } = selectorsFromExamples({ prompt, reply }, query);
  return user_blocks?.length ? { user_blocks } : {};
}
