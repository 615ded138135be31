import { eventually, sleep } from "../../node/deadline";
import { BridgeError, toBridgeError } from "../../shared/errors";
import type { ParsedParams, Result } from "../../shared/methods";
import type { ElementInfo, Locator, Step } from "../../shared/methods/observe";
import { loadableUrl } from "../conversation/conversation-url";
import { load } from "../conversation/navigation";
import { keyEvents } from "../panes/keys";
import { retryIfPageChanged, ignorePageChanged } from "../panes/page-changed";
import type { Pane } from "../panes/pane";
import type { Chat } from "../sessions/chat";
import type { Credential } from "../vault/vault-file";
import { documentsOf, placeOf } from "./documents";
import { withPageDeadline } from "./page-deadline";
import { findAll, missing, withCandidates } from "./query";
import { clickOn, reach } from "./reach";
import { watchForChanges } from "./snapshots";
import { typeCredential } from "./type-credential";
import { switchWindow } from "./windows";
import { observeTimings } from "./timings";

type StepOf<Action> = Extract<Step, { action: Action }>;

/** The report of changes is short, since an agent gets one with every call. `diff` gives the rest. */
const changesCharacters = 4000;

/** Runs the steps in order with the pane to itself. A failure's `details.step` counts from 1. */
export async function act(
  chat: Chat,
  { steps, changes }: Omit<ParsedParams<"act">, "target">,
  signal: AbortSignal,
  credentials: Credential[],
): Promise<Result<"act">> {
  const failed = (error: unknown, index: number, completed: number) => {
    const { code, message, details } = toBridgeError(error);
    const action = steps[index]?.action;
    const where = `Step ${index + 1} of ${steps.length} (${action})`;
    return new BridgeError(code, `${where}: ${message}`, { ...details, step: index + 1, action, completed });
  };
  // Every step is validated first, so that a bad argument in a later one fails before any has run.
  for (const [index, step] of steps.entries()) {
    try {
      if (step.action === "press") keyEvents(step.key);
      if (step.action === "navigate") loadableUrl(step.url, chat.page.config);
    } catch (error) {
      throw failed(error, index, 0);
    }
  }
  const reading = <Value>(read: (signal: AbortSignal) => Promise<Value>) =>
    withPageDeadline(chat, observeTimings.stepGrace, signal, (signal) =>
      retryIfPageChanged(signal, () => read(signal)),
    );
  const pane = chat.page.pane.outer;
  return chat.queue.run(signal, async () => {
    // A page that can't be read may still be left by a `navigate` step.
    const changesSince = changes
      ? await reading((signal) => watchForChanges(pane, changesCharacters, signal)).catch(() => undefined)
      : undefined;
    const done: Result<"act">["steps"] = [];
    for (const [index, step] of steps.entries()) {
      const element = await runStep(chat, step, signal, credentials).catch((error: unknown) => {
        throw failed(error, index, index);
      });
      done.push({ action: step.action, element, ...(element?.states?.includes("password") && { secret: true }) });
    }
    const changed = changesSince && (await reading(changesSince).catch(() => undefined));
    const [page] = await reading((signal) => documentsOf(pane, signal));
    return { target: chat.name, ...placeOf(page), steps: done, changes: changed };
  });
}

/** Runs one step, and returns its element as it was found. The caller holds the pane. */
async function runStep(
  chat: Chat,
  step: Step,
  signal: AbortSignal,
  credentials: Credential[],
): Promise<ElementInfo | undefined> {
  const { page } = chat;
  if (step.action === "navigate") {
    const url = loadableUrl(step.url, page.config);
    await page.awaitPace(signal);
    await load(page, { url }, signal);
    return undefined;
  }
  if (step.action === "wait" && step.ms) await sleep(step.ms, signal);
  const ms = step.timeout === undefined ? observeTimings.element : step.timeout * 1000;
  if (step.action === "window") return switchWindow(chat, step.window, ms, signal).then(() => undefined);
  return withPageDeadline(chat, ms + observeTimings.stepGrace, signal, (signal) => {
    if (step.action === "wait") return wait(page.pane.outer, step, ms, signal);
    return followingLoads(page.pane.outer, signal, () => {
      if (step.action === "click") return click(page.pane.outer, step.locator, ms, signal);
      if (step.action === "type") return type(page.pane.outer, step, ms, signal);
      if (step.action === "type_credential") return typeCredential(page.pane.outer, step, credentials, ms, signal);
      if (step.action === "press") return press(page.pane.outer, step, ms, signal);
      return step.action === "select"
        ? select(page.pane.outer, step, ms, signal)
        : scroll(page.pane.outer, step, ms, signal);
    });
  });
}

/** If the input starts a page load, waits for it, so that the next step doesn't meet the page that is leaving. */
async function followingLoads<Value>(pane: Pane, signal: AbortSignal, input: () => Promise<Value>): Promise<Value> {
  const loading = new Set<string>();
  const { session } = pane.page;
  const listeners = [
    session.on("Page.frameStartedLoading", ({ frameId }) => loading.add(frameId)),
    session.on("Page.frameStoppedLoading", ({ frameId }) => loading.delete(frameId)),
    session.on("Page.frameDetached", ({ frameId }) => loading.delete(frameId)),
  ];
  try {
    const value = await input();
    await pane.call("nextPaint", undefined, signal).catch(ignorePageChanged);
    await eventually(observeTimings.loadAfterInput, signal, () => loading.size === 0);
    return value;
  } finally {
    for (const remove of listeners) remove();
  }
}

async function click(pane: Pane, locator: Locator, ms: number, signal: AbortSignal): Promise<ElementInfo> {
  return (await reach(pane, locator, ms, signal, (found) => clickOn(pane, found, signal))).element;
}

async function type(pane: Pane, { locator, text, append }: StepOf<"type">, ms: number, signal: AbortSignal) {
  let byKeys = false;
  const { element } = await reach(pane, locator, ms, signal, async ({ document: { script }, element: { ref } }) => {
    const way = await script.call("focusOn", { ref, caret: append ? "end" : "all" }, signal);
    if (typeof way === "object") return way;
    if (way === "set") return (await script.call("setValue", { ref, value: text }, signal)) ?? undefined;
    byKeys = !(text.includes("\n") && (await script.call("offerText", { ref, text }, signal)));
    return undefined;
  });
  if (byKeys && text) await pane.insertText(text, signal).catch(ignorePageChanged);
  else if (byKeys && !append) await pane.press("Delete", signal);
  return element;
}

async function press(pane: Pane, { locator, key }: StepOf<"press">, ms: number, signal: AbortSignal) {
  const found =
    locator &&
    (await reach(pane, locator, ms, signal, async ({ document, element: { ref } }) => {
      const way = await document.script.call("focusOn", { ref }, signal);
      return typeof way === "object" ? way : undefined;
    }));
  await pane.press(key, signal);
  return found?.element;
}

async function select(pane: Pane, { locator, option }: StepOf<"select">, ms: number, signal: AbortSignal) {
  const options = [option].flat();
  let native = false;
  const { element } = await reach(pane, locator, ms, signal, async (found) => {
    const { ref, role, states } = found.element;
    const chosen = await found.document.script.call("chooseOptions", { ref, options }, signal);
    if (typeof chosen === "object") return chosen;
    native = chosen;
    return native || role === "listbox" || states?.includes("expanded") ? undefined : clickOn(pane, found, signal);
  });
  if (!native) for (const name of options) await click(pane, { role: "option", name }, ms, signal);
  return element;
}

async function scroll(pane: Pane, { locator, to, by }: StepOf<"scroll">, ms: number, signal: AbortSignal) {
  if (!locator) {
    await pane.call("scrollPart", { to, by }, signal);
    return undefined;
  }
  const found = await reach(pane, locator, ms, signal, async ({ document, element: { ref } }) => {
    await document.script.call("scrollPart", { ref, to, by }, signal);
    return undefined;
  });
  return found.element;
}

async function wait(pane: Pane, { locator, state, url }: StepOf<"wait">, ms: number, signal: AbortSignal) {
  const deadline = Date.now() + ms;
  const holds = (check: () => Promise<boolean>) =>
    eventually(deadline - Date.now(), signal, () => check().catch(ignorePageChanged));
  if (url !== undefined && !(await holds(async () => placeOf((await documentsOf(pane, signal))[0]).url.includes(url))))
    throw new BridgeError("E004", `The address did not come to contain "${url}". Check it, or raise timeout.`);
  if (!locator) return undefined;

  let seen: ElementInfo[] = [];
  const met = await holds(async () => {
    const found = await findAll(await documentsOf(pane, signal), locator, signal);
    seen = found
      .map(({ element }) => element)
      .filter(({ states }) => locator.visible === false || !states?.includes("hidden"));
    if (state === "hidden") return seen.length === 0;
    return seen.some(({ states }) => state !== "enabled" || !states?.includes("disabled"));
  });
  if (met) return seen[0];
  if (seen.length === 0)
    throw await retryIfPageChanged(signal, async () => missing(await documentsOf(pane, signal), locator, signal));
  const still = state === "hidden" ? "visible" : "disabled";
  throw withCandidates(`${JSON.stringify(locator)} is still ${still}. Check the page, or raise timeout.`, seen);
}
