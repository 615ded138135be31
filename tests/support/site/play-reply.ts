import { setTimeout } from "node:timers/promises";
import { forPage, newId, type Conversation, type Turn } from "./conversations";
import type { Reply, SiteOptions } from "./options";

/** One prompt, exactly as the server received it, and what became of its reply. Times are epoch milliseconds. */
export interface Exchange {
  kind: "send" | "edit" | "regenerate";
  text: string;
  attachments: { name: string; bytes: Buffer }[];
  model?: string;
  conversationId: string;
  receivedAt: number;
  /** The Markdown sent so far, with a blank line between messages. */
  reply: string;
  lastTokenAt: number | null;
  state: "streaming" | "done" | "stopped" | "limited" | "cut" | "refused";
}

export interface Stream {
  send(event: object): void;
  end(): void;
  /** Resolves once the page has read the `dropping` event. */
  caughtUp(): Promise<unknown>;
  destroy(): void;
  /** Reaches the page after the stream has ended. */
  push(event: object): void;
}

/** Plays a reply's steps. As on real sites it goes on when the page leaves, and ends early only on `stopped`. */
export async function playReply(
  reply: Exclude<Reply, { refuse: string }>,
  context: { exchange: Exchange; conversation: Conversation; options: SiteOptions; stream: Stream; first: string },
  stopped: AbortSignal,
) {
  const { exchange, conversation, options, stream } = context;
  const script = typeof reply === "string" ? { steps: [reply] } : Array.isArray(reply) ? { steps: reply } : reply;
  const messages: Turn[] = [];
  const halted = new Promise((resolve) => stopped.addEventListener("abort", resolve));
  const wait = (ms: number) => setTimeout(ms, undefined, { signal: stopped }).catch(() => {});
  let current: Turn | undefined;

  const emit = (event: object) => (exchange.state === "streaming" ? stream.send(event) : stream.push(event));
  const change = (edit: (turn: Turn) => void) => {
    if (!current) {
      current = { id: messages.length === 0 ? context.first : newId(), role: "assistant", text: "" };
      messages.push(current);
      conversation.turns.push(current);
    }
    edit(current);
    exchange.reply = messages.map((message) => message.text).join("\n\n");
    const turn = forPage(current, options.markdown);
    exchange.lastTokenAt = Date.now();
    emit({ type: "turn", conversation: conversation.id, turn });
  };
  const finish = (state: Exchange["state"], event?: object) => {
    if (exchange.state !== "streaming") return;
    const last = messages.at(-1);
    if (last) last.done = state === "done" || state === "stopped";
    if (event) stream.send(event);
    exchange.state = state;
    if (state === "cut") stream.destroy();
    else stream.end();
  };

  for (const step of script.steps) {
    if (stopped.aborted) break;
    if (typeof step === "string") {
      const characters = Array.from(step);
      const size = script.tokenLength ?? Math.max(4, Math.ceil(characters.length / 40));
      for (let at = 0; at < characters.length; at += size) {
        await wait(script.tokenMs ?? options.tokenMs ?? 5);
        if (stopped.aborted) break;
        change((turn) => (turn.text += characters.slice(at, at + size).join("")));
      }
    } else if ("whole" in step) change((turn) => (turn.text += step.whole));
    else if ("replace" in step) change((turn) => (turn.text = step.replace));
    else if ("thinking" in step) change((turn) => (turn.thinking = (turn.thinking ?? "") + step.thinking));
    else if ("message" in step) current = undefined;
    else if ("spinner" in step) emit({ type: "spinner", on: step.spinner });
    else if ("pause" in step) await wait(step.pause);
    else if ("until" in step) await Promise.race([step.until, halted]);
    else if ("end" in step) finish("done", { type: "end" });
    else if ("limit" in step) return finish("limited", { type: "limit", text: step.limit });
    else if ("cut" in step) {
      stream.send({ type: "dropping", text: step.cut === true ? undefined : step.cut });
      // A reset overtakes whatever the page has not read yet.
      await Promise.race([stream.caughtUp(), halted]);
      return finish("cut");
    } else change((turn) => (turn.extras = [...(turn.extras ?? []), step]));
  }
  finish(stopped.aborted ? "stopped" : "done", { type: "end" });
}
