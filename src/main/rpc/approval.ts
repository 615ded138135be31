import { BridgeError } from "../../shared/errors";
import { limits } from "../../shared/limits";
import type { Call } from "./handler";
import type { Concern, Intent } from "./policy";
import { sessionOf, whoIs } from "./session";
import type { Surroundings } from "./surroundings";

// Less than the minute after which most MCP clients give up, so that they hear the denial.
const defaultSeconds = 45;
const shownCharacters = 600;

/** An approval for the connection covers the same deed in the same place, and nothing wider. */
export function keyOf({ kind, what, where }: Concern): string {
  return JSON.stringify(kind === "stray_pane" ? [kind, where] : [kind, what, where]);
}

export const describe = ({ what, where }: Concern) => `${what}: ${where}`;

/** Control and direction characters could make a question read as another. */
export const legible = (text: string) => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, "\ufffd");

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join("; ");
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return Object.entries(value)
    .filter(([, part]) => part !== undefined && part !== false && !(Array.isArray(part) && part.length === 0))
    .map(([key, part]) =>
      key === "action" ? String(part) : `${key === "locator" ? "on" : `${key}:`} ${inWords(part)}`,
    )
    .join(" ");
}

/** The particulars, which only the person sees. */
function particulars({ params }: Intent): string {
  const text = inWords({ ...params, target: undefined, targets: undefined, stream: undefined, attach: undefined });
  const more = text.length - shownCharacters;
  return more > 0 ? `. ${text.slice(0, shownCharacters)}… and ${more} more characters` : text && `. ${text}`;
}

/** Asks the person in the window. It returns how far they allowed it, or throws E013. */
export async function seekApproval(
  intent: Intent,
  concerns: Concern[],
  { connection, signal, progress }: Pick<Call, "connection" | "signal" | "progress">,
  { approve }: Surroundings,
): Promise<"once" | "connection"> {
  const session = sessionOf(connection);
  const denied = (reason: string, next: string) =>
    new BridgeError(
      "E013",
      `${intent.method} needs approval in safe mode (${concerns.map(describe).join("; ")}). ${next}`,
      {
        reason,
      },
    );
  if (!approve)
    throw denied("no_window", "There is no window to ask in. Start the app with `ai-cli-bridge`, then retry.");
  if (session.waitingApprovals >= limits.waitingApprovals)
    throw denied("too_many", "Too many questions are waiting in the window. Retry once they are answered.");

  const chosen = Number(intent.env.AI_CLI_BRIDGE_TIMEOUT_APPROVAL);
  const seconds = chosen >= 1 && chosen <= 600 ? chosen : defaultSeconds;
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), seconds * 1000);
  const listed = (key: "what" | "where") => [...new Set(concerns.map((concern) => concern[key]))].join("; ");
  const question = {
    who: whoIs(connection),
    what: legible(listed("what") + particulars(intent)),
    where: legible(listed("where")),
  };
  progress({ type: "step", message: "Waiting for approval in the window" });
  session.waitingApprovals++;
  const answer = await approve(question, AbortSignal.any([signal, silence.signal])).finally(() => {
    session.waitingApprovals--;
    clearTimeout(timer);
  });
  signal.throwIfAborted();
  if (silence.signal.aborted)
    throw denied("silence", `No one answered in the window within ${seconds} s. Ask the person to look, then retry.`);
  if (answer === "deny") throw denied("denied", "It was denied in the window. Ask the person before trying again.");
  if (answer === "connection") for (const concern of concerns) session.granted.add(keyOf(concern));
  return answer;
}
