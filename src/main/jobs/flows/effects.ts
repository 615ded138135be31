import type { LivePage } from "../../conversation/live-page";
import { readComposer } from "../../send/composer";
import type { Chat } from "../../sessions/chat";

/** What a run has done that must not be done twice: prompts that may have gone, and additions to files. */
export class Effects {
  /** Each is asked as late as possible, since a page shows only after a while that a click sent a prompt. */
  private readonly checks: (() => boolean)[] = [];

  get count(): number {
    return this.checks.length;
  }

  add(happened: () => boolean = () => true): void {
    this.checks.push(happened);
  }

  happenedSince(count: number): boolean {
    return this.checks.slice(count).some((happened) => happened());
  }
}

/** Whether the composer has text in it. One that can't be read may have. */
export async function hasDraft(page: LivePage, signal: AbortSignal): Promise<boolean> {
  if (page.signals.composer === "missing") return false;
  return readComposer(page, signal).then(
    ({ text }) => text.trim() !== "",
    () => true,
  );
}

/**
 * Call this before a click or a key. What it returns tells whether that may have sent a prompt: there was text in the
 * composer, or a prompt or a reply has appeared since, as after a suggestion or Regenerate.
 */
export async function watchForPrompt({ page, exchanges }: Chat, signal: AbortSignal): Promise<() => boolean> {
  const [prompt, exchange] = [page.transcript.latestPrompt, exchanges.latest];
  const hadDraft = await hasDraft(page, signal);
  return () => hadDraft || exchanges.latest !== exchange || (page.transcript.latestPrompt ?? prompt) !== prompt;
}
