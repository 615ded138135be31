import type { Part } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import type { LivePage } from "./live-page";

export function notFound(page: LivePage, part: Part): BridgeError {
  const { name, selectors } = page.config;
  const problem = selectors[part]?.length
    ? `(${selectors[part].join(" | ")}) matches nothing usable on the page`
    : "is not set";
  return new BridgeError(
    "E004",
    `${name}: selectors.${part} ${problem}. Run \`ai-cli-bridge doctor -t ${name}\`, and update the selector.`,
    { part },
  );
}
