import { BridgeError } from "../../shared/errors";
import { saysLimit } from "../../shared/site-wording";
import type { LivePage } from "./live-page";

/** A site's words at the end of a sentence of ours. */
export const quoted = (words: string): string => `"${words}"${/\p{Sentence_Terminal}$/u.test(words) ? "" : "."}`;

/** The site has said no, in these words. */
export function refusal(target: string, words: string, limit = saysLimit(words)): BridgeError {
  return new BridgeError(
    "E011",
    `${target} refused: ${quoted(words)} Look at its pane, and retry when the site allows it.`,
    {
      words,
      ...(limit && { limit }),
    },
  );
}

/** The words of a dialog that shuts the composer off. */
export function dialogWords({ signals }: LivePage): string | undefined {
  return signals.notices?.find(({ kind }) => kind === "dialog")?.words;
}

/** The error for a dialog that shuts the composer off, if one does. Its buttons are the person's to press. */
export function coveringDialog(page: LivePage): BridgeError | undefined {
  const words = dialogWords(page);
  if (words === undefined) return undefined;
  return new BridgeError(
    "covered",
    `${page.config.name} is covered by a dialog: ${quoted(words)} Nothing was sent. Answer or close it in the pane, then retry.`,
    { words, dialog: true, ...(saysLimit(words) ? { limit: true } : { needs_person: true }) },
  );
}
