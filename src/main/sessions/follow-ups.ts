import type { Caller } from "../../shared/caller";
import { textOf } from "../../shared/content";
import { preview } from "../conversation/preview";
import type { Chat } from "./chat";

const keptCallers = 200;

/** Where a pane's conversation stands: which one it is, and its latest prompt. */
function standingOf({ page: { transcript } }: Chat) {
  const prompt = transcript.latestPrompt;
  return {
    siteId: transcript.siteId,
    visit: transcript.visit,
    key: prompt?.key,
    signature: prompt?.signature.slice(0, 200),
  };
}

/** Remembers where each caller left the person's pane, so that a follow-up can be warned when someone else has used it. */
export class FollowUps {
  private readonly left = new Map<string, ReturnType<typeof standingOf>>();

  /** The caller has sent a prompt in this pane, or taken it somewhere. */
  note(chat: Chat, callerId: string): void {
    const key = `${chat.name} ${callerId}`;
    this.left.delete(key);
    this.left.set(key, standingOf(chat));
    for (const oldest of [...this.left.keys()].slice(0, -keptCallers)) this.left.delete(oldest);
  }

  forget({ name }: Chat, callerId: string): void {
    this.left.delete(`${name} ${callerId}`);
  }

  warnIfChanged(chat: Chat, callerId: string, { progress }: Pick<Caller, "progress">): void {
    const [then, now] = [this.left.get(`${chat.name} ${callerId}`), standingOf(chat)];
    if (!then) return;
    const reopened = then.siteId !== undefined && then.siteId === now.siteId && then.signature === now.signature;
    if (then.visit === now.visit ? then.key === now.key : reopened) return;
    progress({
      type: "warning",
      target: chat.name,
      message: `Someone else has used ${chat.name}'s pane since your last prompt, so this one follows theirs. Use --session NAME for a conversation of your own.`,
    });
  }
}

/** For a command that is about to take the pane away from a reply in progress. */
export function warnOfAbandonedReply({ name, exchanges }: Chat, { progress }: Pick<Caller, "progress">): void {
  const exchange = exchanges.inProgress;
  if (!exchange) return;
  const prompt = exchange.transcript.latestPrompt;
  const which = prompt ? ` to "${preview(textOf(prompt.content.blocks))}"` : "";
  const next = exchange.jobId ? ` \`ai-cli-bridge wait ${exchange.jobId}\` looks for the rest.` : "";
  progress({ type: "warning", target: name, message: `This abandons ${name}'s reply in progress${which}.${next}` });
}
