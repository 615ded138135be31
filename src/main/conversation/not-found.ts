import type { Part } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import { minConfidence } from "../../shared/meaning";
import type { LivePage } from "./live-page";

export function notFound({ config, signals }: LivePage, part: Part): BridgeError {
  const { name, selectors, learning } = config;
  const candidates = signals.guesses?.candidates[part] ?? [];
  const problem = selectors[part]?.length
    ? `(${selectors[part].join(" | ")}) matches nothing usable on the page`
    : learning
      ? "could not be found on the page"
      : "is not set";
  const listed = candidates.map(({ selector, score }) => `${selector} (${score.toFixed(2)})`).join("; ");
  const best = listed && ` Best candidates, where a score of ${minConfidence} and a clear lead are needed: ${listed}.`;
  const teachable = ["input_box", "send_button", "message_blocks"].includes(part);
  const notAChat =
    learning && part === "input_box" ? " If it is not a chat, observe, act and flows work on it as it is." : "";
  return new BridgeError(
    "part_not_found",
    `${name}: selectors.${part} ${problem}.${best} Run \`ai-cli-bridge doctor -t ${name}\`, and update the selector${teachable ? ` or point at it with \`ai-cli-bridge teach ${name}\`` : ""}.${notAChat}`,
    { part, candidates },
  );
}
