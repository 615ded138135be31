import { BridgeError } from "../../../shared/errors";
import type { LivePage } from "../../conversation/live-page";

const limitWords = /limit|too many|too quickly|slow down|quota|try again later/i;
const resume = "run sync again; it goes on where it stopped";

/** The HTTP statuses of the page's document, and of its own requests since a time. */
export function statusesOf({ pane }: LivePage, since: number): number[] {
  return [pane.status, ...pane.requests.since(since).map(({ status }) => status)].flatMap((status) => status ?? []);
}

/**
 * Throws if the site wants no more of us. `missing` says that the page lacks what we came for: only then does a 429
 * count, since sites' telemetry gets them too, or a banner in any words, since old errors stay in conversations.
 */
export function stopIfRefused(page: LivePage, since: number, missing: boolean): void {
  const { name } = page.config;
  if (page.humanCheck)
    throw new BridgeError("human_check", `${name} wants a human check. Reload its pane and pass it, then ${resume}.`, {
      needs_person: true,
    });
  const statuses = missing ? statusesOf(page, since) : [];
  if (page.signedOut || statuses.includes(401))
    throw new BridgeError("signed_out", `${name} is signed out. Sign in, then ${resume}.`);
  const { errors } = page.signals;
  const throttled = statuses.includes(429);
  const otherFault = !throttled && statuses.some((status) => status >= 400);
  const banner = errors.find((text) => limitWords.test(text)) ?? (missing && !otherFault ? errors[0] : undefined);
  const words = banner ?? (throttled ? "429 Too Many Requests" : undefined);
  if (words === undefined) return;
  throw new BridgeError(
    "E011",
    `${name} refused: "${words}". When it allows, ${resume}. For a whole account, \`import\` its data export.`,
    { words },
  );
}
