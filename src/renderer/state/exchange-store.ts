import { messageOf } from "../../shared/errors";
import type { Reply } from "../../shared/methods/chat";
import type { TemplateInfo } from "../../shared/methods/templates";
import { createStore } from "../kit/store";
import { call, onEvent } from "./bridge";
import { loadPane, usePanes } from "./pane-store";
import { reportFailure } from "./status-store";

export interface Prompt {
  text: string;
  files: string[];
  /** The saved template of which the text is the input, with the values that were typed for its variables. */
  template?: TemplateInfo;
  params?: Record<string, string>;
}

/** A target's latest exchange. One that was started outside the window has no `prompt`. */
export interface Exchange {
  prompt?: Prompt;
  status: "running" | Reply["status"];
  startedAt: number;
  text: string;
  sent: boolean;
  reply?: Reply;
  problem?: string;
}

interface Exchanges {
  draft: Prompt;
  /** Prompts sent from the composer, oldest first. They are never written to disk, since some targets keep no history. */
  sentPrompts: string[];
  latest: Record<string, Exchange>;
  /** Exchanges from the composer that failed, until the person retries or dismisses them. */
  failed: { target: string; prompt: Prompt; problem: string; sent: boolean }[];
  comparing: boolean;
}

export const emptyPrompt: Prompt = { text: "", files: [], template: undefined, params: undefined };
const maxSentPrompts = 100;
const maxFailures = 8;

const [useExchanges, setState] = createStore<Exchanges>({
  draft: emptyPrompt,
  sentPrompts: [],
  latest: {},
  failed: [],
  comparing: false,
});
export { useExchanges };
const { getState: exchanges } = useExchanges;

const running = new Set<{ target: string; sent: boolean; stopped: boolean; controller: AbortController }>();

export const setComparing = (comparing: boolean) => setState({ comparing });
export const editDraft = (change: Partial<Prompt>) => setState({ draft: { ...exchanges().draft, ...change } });
export const dismissFailure = (failure: object) =>
  setState({ failed: exchanges().failed.filter((other) => other !== failure) });
const record = (target: string, exchange: Exchange) =>
  setState({ latest: { ...exchanges().latest, [target]: exchange } });
const outcomeOf = (reply: Reply) => ({ ...reply, reply, problem: reply.error?.message });

/** One call for each target, so that each can fail, be stopped and be retried alone. */
export async function ask(target: string, prompt: Prompt): Promise<void> {
  const run = { target, sent: false, stopped: false, controller: new AbortController() };
  let exchange: Exchange = { prompt, status: "running", startedAt: Date.now(), text: "", sent: false };
  const update = (change: Partial<Exchange>) => {
    const isLatest = exchanges().latest[target] === exchange;
    exchange = { ...exchange, ...change };
    run.sent = exchange.sent;
    if (isLatest) record(target, exchange);
  };
  running.add(run);
  record(target, exchange);
  setState({ failed: exchanges().failed.filter((other) => other.target !== target || other.prompt !== prompt) });
  try {
    await loadPane(target);
    const { text, files: attach, template, params } = prompt;
    const [reply] = await call(
      "ask",
      { targets: [target], prompt: text, attach, template: template?.name, params, stream: true },
      {
        signal: run.controller.signal,
        progress: (progress) => {
          if (progress.type === "sent") update({ sent: true });
          if (progress.type === "text") update({ text: progress.text });
        },
      },
    );
    if (reply) update(outcomeOf(reply));
  } catch (error) {
    update({ status: exchange.text ? "partial" : "failed", problem: messageOf(error) });
  }
  running.delete(run);
  const { problem, sent } = exchange;
  if (run.stopped && problem) update({ problem: "You stopped this reply." });
  else if (problem)
    setState({ failed: [...exchanges().failed, { target, prompt, problem, sent }].slice(-maxFailures) });
}

export function send(targets: string[], prompt: Prompt): void {
  const { sentPrompts, latest } = exchanges();
  setState({
    sentPrompts: [...sentPrompts.filter((text) => text !== prompt.text), prompt.text]
      .filter(Boolean)
      .slice(-maxSentPrompts),
    latest: Object.fromEntries(Object.entries(latest).filter(([, { status }]) => status === "running")),
    failed: [],
  });
  for (const target of targets) void ask(target, prompt);
}

/** Presses the site's Stop button. If the site has no reply in progress, cancels our calls that wait for one. */
async function stop(target: string): Promise<void> {
  const runs = [...running].filter((run) => run.target === target);
  let stopped = false;
  try {
    ({ stopped } = await call("stop", { target }));
  } finally {
    if (!stopped) for (const run of runs) run.controller.abort();
  }
}

export function stopAll(): void {
  const replying = Object.values(usePanes.getState().live).filter(({ state }) => state === "replying");
  const targets = new Set(replying.map(({ name }) => name));
  for (const run of running) {
    run.stopped = true;
    if (run.sent) targets.add(run.target);
    else run.controller.abort();
  }
  for (const target of targets) reportFailure(stop(target));
}

/** Marks a reply as partial when its pane closes or navigates away, because no `reply_ended` event will come. */
function markInterrupted(target: string): void {
  const exchange = exchanges().latest[target];
  if (exchange?.status === "running" && !exchange.prompt) record(target, { ...exchange, status: "partial" });
}

/** Keeps up with exchanges that a command or an agent makes. */
export function followReplies(): void {
  onEvent((event) => {
    if (event.type === "pane" && event.pane.state !== "replying") markInterrupted(event.pane.name);
    if (event.type === "pane_closed") markInterrupted(event.target);
    if (event.type !== "reply_text" && event.type !== "reply_ended") return;
    const { target } = event.type === "reply_ended" ? event.reply : event;
    if ([...running].some((run) => run.target === target)) return;
    const before = exchanges().latest[target];
    const startedAt = before?.status === "running" ? before.startedAt : Date.now();
    if (event.type === "reply_ended") record(target, { startedAt, ...outcomeOf(event.reply) });
    else record(target, { startedAt, status: "running", sent: true, text: event.text });
  });
}
