import { eventually, within } from "../../node/deadline";
import type { Caller } from "../../shared/caller";
import { textOf } from "../../shared/content";
import { BridgeError } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import { threadLoaded } from "../conversation/navigation";
import { preview } from "../conversation/preview";
import { collect, type Waiting } from "./collect";
import type { Exchange } from "./exchange";
import type { ExchangePane } from "./exchange-pane";

/** The reply in progress, or else the latest, once it has ended. */
export async function waitForReply(pane: ExchangePane, waiting: Waiting, caller: Caller): Promise<Reply> {
  const { page, exchanges } = pane;
  const { name, timeouts } = page.config;
  const seconds = waiting.timeout ?? timeouts.response_wait;
  const began = Date.now();
  const late = () =>
    new BridgeError(
      "reply_timeout",
      `${name}'s pane was still in use by another command after ${seconds} s. Let that finish, or raise --timeout.`,
      { timeout: true },
    );
  await within(seconds * 1000, late, caller.signal, (signal) => catchUp(pane, signal));
  const options = { spentMs: Date.now() - began };

  const { latest, inProgress } = exchanges;
  const last = page.transcript.turns.at(-1);
  // A reply that lacked only proof of its end is looked at again, since the page may have given it since.
  const isLatest = last !== undefined && latest?.reply.at(-1) === last && last.ending !== "unconfirmed";
  const known = inProgress ?? (isLatest ? latest : undefined);
  const prompt = page.transcript.latestPrompt;
  if (prompt && (known || last?.role === "assistant"))
    caller.progress({ type: "step", message: `The reply to "${preview(textOf(prompt.content.blocks))}"` });
  if (known) return collect(pane, known, waiting, caller, options);
  if (last?.role !== "assistant")
    throw new BridgeError("E006", `${name} has no reply to wait for. Send a prompt with \`ai-cli-bridge ask\`.`);
  return collectOnce(pane, exchanges.examine("found"), waiting, caller, options);
}

/** Collects an exchange that only this caller follows, and stops following it afterwards. */
export async function collectOnce(...args: Parameters<typeof collect>): Promise<Reply> {
  const exchange: Exchange = args[1];
  try {
    return await collect(...args);
  } finally {
    exchange.tell({ type: "abandoned" });
  }
}

async function catchUp({ page, queue, exchanges }: ExchangePane, signal: AbortSignal): Promise<void> {
  // A prompt that is still being typed is the one that the caller means.
  await eventually(Infinity, signal, () => exchanges.inProgress !== undefined || !queue.busy);
  await page.bearingBusyPage(() => page.refresh(signal));
  await threadLoaded(page, signal);
  // A site may take a refused prompt out of the thread again.
  const gone = !exchanges.inProgress && page.transcript.turns.at(-1)?.mounted === false;
  if (gone && (await page.pane.call("scrollThread", "stay", signal)).fromEnd <= 2) page.transcript.dropUnmountedTail();
}
