import { BridgeError } from "../../shared/errors";
import { limits } from "../../shared/limits";
import { connectionState, callerName, type ConnectedCaller } from "./connection";
import type { PolicyContext } from "./context";
import { describeParams, nameConversations } from "./describe-params";
import { panesOf, type Concern, type Intent } from "./rules";

// Less than the minute after which most MCP clients give up, so that they hear the denial.
const defaultSeconds = 45;

/** The key under which an approval is remembered. It covers the same action on the same path, origin or pane only. */
export function keyOf({ kind, what, where }: Concern): string {
  return JSON.stringify(kind === "stray_pane" ? [kind, where] : [kind, what, where]);
}

export const describe = ({ what, where }: Concern) => `${what}: ${where}`;

/** Replaces control and text-direction characters, with which a client could disguise what it asks approval for. */
export const withoutControls = (text: string) => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, "\ufffd");

/** Asks the person in the window. It returns how far they allowed it, or throws E013. */
export async function seekApproval(
  intent: Intent,
  concerns: Concern[],
  { connection, signal, progress }: ConnectedCaller,
  context: PolicyContext,
): Promise<"once" | "connection"> {
  const state = connectionState(connection);
  const { approve } = context;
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
  const details = await describeParams(intent, context, signal);
  const { named, more } = await nameConversations(intent, context, signal);
  signal.throwIfAborted();
  if (state.waitingApprovals >= limits.waitingApprovals)
    throw denied("too_many", "Too many questions are waiting in the window. Retry once they are answered.");

  const chosen = Number(intent.env.AI_CLI_BRIDGE_TIMEOUT_APPROVAL);
  const seconds = chosen >= 1 && chosen <= 600 ? chosen : defaultSeconds;
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), seconds * 1000);
  const listed = (key: "what" | "where") => [...new Set(concerns.map((concern) => concern[key]))].join("; ");
  const question = {
    who: callerName(connection),
    what: withoutControls(listed("what")),
    where: withoutControls(listed("where")),
    method: intent.method,
    concerns: concerns.map(({ kind, where }) => ({ kind, where: withoutControls(where) })),
    targets: panesOf(intent, context),
    conversations: named.map(({ title, target }) => ({ title: withoutControls(title), target })),
    moreConversations: more,
    parameters: withoutControls(details),
  };
  progress({ type: "step", message: "Waiting for approval in the window" });
  state.waitingApprovals++;
  const answer = await approve(question, AbortSignal.any([signal, silence.signal])).finally(() => {
    state.waitingApprovals--;
    clearTimeout(timer);
  });
  signal.throwIfAborted();
  if (silence.signal.aborted)
    throw denied("silence", `No one answered in the window within ${seconds} s. Ask the person to look, then retry.`);
  if (answer === "deny") throw denied("denied", "It was denied in the window. Ask the person before trying again.");
  if (answer === "connection") for (const concern of concerns) state.granted.add(keyOf(concern));
  return answer;
}
