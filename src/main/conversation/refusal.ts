import { BridgeError } from "../../shared/errors";

/** The site has said no, in these words. */
export function refusal(target: string, words: string): BridgeError {
  return new BridgeError(
    "E011",
    `${target} refused: "${words}"${/[.!?]$/.test(words) ? "" : "."} Look at its pane, and retry when the site allows it.`,
    { words },
  );
}
