import { sleep, within } from "../../node/deadline";
import { BridgeError, hasReason } from "../../shared/errors";
import { retryIfPageChanged } from "../panes/page-changed";
import type { Destination } from "../panes/pane";
import { siteIdOf } from "./conversation-url";
import type { LivePage } from "./live-page";
import { notFound } from "./not-found";
import { coveringDialog, dialogWords, refusal } from "./refusal";
import { pageTimings } from "./timings";

/** Where a prompt belongs: a new conversation, the one at an address, or the one that the pane is in. */
export type Place = "new" | "here" | { url: string };

/** Loads a page and waits until it has been parsed. It doesn't wait for the site to be ready. */
export async function load(page: LivePage, to: Destination, signal: AbortSignal): Promise<void> {
  const { name, timeouts } = page.config;
  const late = () =>
    new BridgeError(
      "load_timeout",
      `${name} did not load within ${timeouts.page_load} s. Check the network, or raise timeouts.page_load.`,
    );
  await within(timeouts.page_load * 1000, late, signal, async (signal) => {
    while (page.crashed) await page.nextChange(pageTimings.askAgain, signal);
    if (typeof to === "object") page.tracker.leave(to.url);
    await page.pane.navigate(to, signal);
    await page.refresh(signal);
    await page.until(Infinity, signal, () => page.signals.parsed);
  });
  if (page.unreachable) throw unreachable(page);
}

/** Takes a desktop app's window as it is. One that we started may be ahead of its dev server, which is waited for. */
export async function adopt(page: LivePage, signal: AbortSignal): Promise<void> {
  const deadline = Date.now() + page.config.timeouts.page_load * 1000;
  for (let to: Destination = "here"; ; to = "reload") {
    try {
      return await load(page, to, signal);
    } catch (error) {
      if (!hasReason(error, "unreachable") || !page.pane.page.app?.started || Date.now() > deadline) throw error;
      await sleep(pageTimings.firstReload, signal);
    }
  }
}

function unreachable({ config, signals, unreachable }: LivePage): BridgeError {
  return new BridgeError(
    "unreachable",
    `${config.name} could not reach ${URL.parse(signals.url)?.origin} (${unreachable}). Check the network and base_url, then retry.`,
  );
}

/**
 * Waits until a prompt can be typed. `strict` is the spec's auth readiness: it waits out a sign-in, and an error banner
 * fails it. Otherwise an old banner is no obstacle, and a page that clearly needs the person fails at once.
 */
export async function ready(page: LivePage, signal: AbortSignal, strict = false): Promise<void> {
  const { name, timeouts } = page.config;
  const deadline = Date.now() + timeouts.page_load * 1000;
  while (page.crashed && Date.now() < deadline) await page.nextChange(pageTimings.askAgain, signal);
  if (page.unreachable) await load(page, { url: page.signals.url }, signal);
  if (page.signals.parsed) await page.refresh(signal);
  const usable = () =>
    page.signals.composer === "ready" &&
    !page.signedOut &&
    !page.humanCheck &&
    !(strict && page.signals.errors.length > 0);
  const shutOut = () => dialogWords(page) !== undefined && !page.signals.splash;
  const blocked = () =>
    page.signedOut ||
    page.humanCheck ||
    shutOut() ||
    (page.signals.composer === "disabled" && page.signals.errors.length > 0 && !page.tracker.awaitsReply);
  const pointless = () =>
    page.unreachable !== undefined ||
    page.signals.invalid.length > 0 ||
    ((strict ? shutOut() && !page.signedOut && !page.humanCheck : blocked()) &&
      Date.now() - page.loadedAt > (page.humanCheck ? pageTimings.checkClears : pageTimings.firstMoments));
  await page.until(deadline - Date.now(), signal, () => usable() || pointless());

  const [invalid] = page.signals.invalid;
  if (invalid)
    throw new BridgeError(
      "E004",
      `${name}: selectors.${invalid} is not a valid CSS selector. Correct it in the config.`,
    );
  if (usable()) return threadLoaded(page, signal);
  if (page.humanCheck) await page.pane.page.raise?.().catch(() => {});
  throw notReady(page, strict);
}

function notReady(page: LivePage, strict: boolean): BridgeError {
  const { name, host } = page.config;
  const {
    errors: [banner],
    composer,
    parsed,
  } = page.signals;
  const login = `\`ai-cli-bridge login ${name}\``;
  const next = {
    embedded: `Open the page and complete login, then retry. If the site refuses that, run ${login}.`,
    browser: `Run ${login} to complete login, then retry.`,
    app: "Sign in or open a chat in the app's own window, then retry.",
  }[host];
  const because = (cause: string) =>
    new BridgeError(page.signedOut ? "signed_out" : "not_ready", `${name} ${cause}. ${next}`);
  if (page.unreachable) return unreachable(page);
  if (page.humanCheck) {
    return new BridgeError(
      "human_check",
      `${name} wants a person to pass a human check. Pass it in its pane, then retry. If it never ends there, run ${login}.`,
      {
        needs_person: true,
      },
    );
  }
  if (page.signedOut) return because("is signed out");
  const dialog = coveringDialog(page);
  if (dialog) return dialog;
  if (banner) return strict ? because(`shows an error: "${banner}"`) : refusal(name, banner);
  if (page.signals.splash)
    return new BridgeError(
      "not_ready",
      `${name} still shows its start-up screen. Look at its pane, or raise timeouts.page_load.`,
    );
  if (composer === "disabled") return because("has its composer disabled");
  return !strict && parsed && siteHost(page)
    ? notFound(page, "input_box")
    : because("is not ready: selectors.input_box matches nothing");
}

function siteHost({ signals, config }: LivePage): boolean {
  return URL.parse(signals.url)?.host === new URL(config.base_url).host;
}

/**
 * A conversation's composer shows before its turns do, and an old turn must not pass for the answer to a new prompt.
 * A page that has gone quiet is taken to have none, unless `patient`.
 */
export async function threadLoaded(page: LivePage, signal: AbortSignal, patient = false): Promise<void> {
  const quiet = () =>
    !patient && age() > pageTimings.emptyThread && !page.pane.requests.activeWithin(pageTimings.networkQuiet);
  const age = () => Date.now() - Math.max(page.startedAt, page.transcript.enteredAt);
  const shown = () => page.transcript.turns.some(({ mounted }) => mounted);
  await page.until(
    pageTimings.thread,
    signal,
    () => !page.tracker.lingering && (!page.transcript.siteId || shown() || age() > pageTimings.thread || quiet()),
  );
}

/** Loads the page anew, unless that would lose a conversation that has no address to come back to. */
export async function reloadInPlace(page: LivePage, signal: AbortSignal): Promise<boolean> {
  const { siteId, turns } = page.transcript;
  if (!siteId && turns.length > 0) return false;
  await load(page, "reload", signal);
  await ready(page, signal);
  return true;
}

/** Opens a conversation by its URL, unless the pane is in it. */
export async function enter(page: LivePage, url: string, signal: AbortSignal): Promise<void> {
  const siteId = siteIdOf(url, page.config);
  if (siteId && siteId === page.transcript.siteId && !page.unreachable) return;
  await page.awaitPace(signal);
  await load(page, { url }, signal);
}

export async function startConversation(page: LivePage, signal: AbortSignal): Promise<void> {
  if (page.crashed) await ready(page, signal).catch(() => signal.throwIfAborted());
  const isBlank = () =>
    page.transcript.turns.length === 0 && !page.transcript.siteId && page.signals.composer === "ready";
  const press = async () => {
    const [control] = page.signals.parsed && !page.unattended ? await page.pane.call("find", "new_chat", signal) : [];
    if (!control) return false;
    await page.pane.activate(control.ref, signal);
    // What may be turns and outlasts New chat is a greeting.
    const cleared = () => isBlank() && !mayHideTurns(page);
    // A site that asks to confirm is left to the start page, since its dialog's buttons are the person's to press.
    const asks = () => dialogWords(page) !== undefined;
    await page.until(pageTimings.newChat, signal, () => cleared() || asks());
    return isBlank() && !asks();
  };
  await page.until(pageTimings.newChat, signal, () => !page.loading);
  await awaitRestoredChat(page, signal);
  // A pane that was opened for this very prompt needs no second load.
  if (isBlank() && siteHost(page) && page.signals.errors.length === 0 && !mayHideTurns(page)) return;
  if (await press()) return;
  await enter(page, page.config.base_url, signal);
  await ready(page, signal);
  await awaitRestoredChat(page, signal);
  const missed = Boolean(page.signals.guesses?.turnsMissed);
  if ((page.transcript.hasPrompts || (missed && page.config.learning)) && !(await press()))
    throw notFound(page, "new_chat");
}

/** Until its first exchange, an added site's turns can be seen only if their markup names them. */
function mayHideTurns({ config, signals }: LivePage): boolean {
  return config.learning && Boolean(signals.guesses?.turnsMissed || signals.guesses?.mayHaveTurns);
}

/** Some sites bring the last conversation back at their start page, a moment after the composer. A preset's doesn't. */
async function awaitRestoredChat(page: LivePage, signal: AbortSignal): Promise<void> {
  if (!page.config.learning && !page.memory?.added) return;
  const age = () => Date.now() - page.loadedAt;
  const settled = () => age() > pageTimings.emptyThread && hasItsAnswers(page);
  await page.until(pageTimings.thread - age(), signal, () => page.transcript.turns.length > 0 || settled());
  await page.refresh(signal);
}

/** Goes where a prompt belongs and waits until it can be typed. Nothing is sent yet, so a reload only starts it over. */
export function arrive(page: LivePage, place: Place | undefined, signal: AbortSignal): Promise<void> {
  return retryIfPageChanged(signal, async () => {
    if (place && place !== "here") await page.awaitRealAddress(signal);
    if (place === "new") await startConversation(page, signal);
    else if (typeof place === "object") await enter(page, place.url, signal);
    await ready(page, signal);
    if (typeof place === "object") await threadLoaded(page, signal, true);
    await awaitStartUp(page, signal);
    await requireNoDialog(page, signal);
  });
}

/** An application may draw its composer before it has fetched its models or settings, and ignore Send until then. */
async function awaitStartUp(page: LivePage, signal: AbortSignal): Promise<void> {
  if (!page.config.learning) return;
  await page.until(page.loadedAt + pageTimings.startUp - Date.now(), signal, () => hasItsAnswers(page));
}

/** Whether the page's requests have all been answered, and a moment ago. An event source stays open after its answer. */
function hasItsAnswers({ pane }: LivePage): boolean {
  return pane.requests
    .since(0)
    .every(
      ({ kind, status, startedAt, endedAt }) =>
        kind !== "http" || ((status ?? endedAt) && Date.now() - (endedAt ?? startedAt) > pageTimings.networkQuiet),
    );
}

/** A dialog takes the focus, so typing into the page behind it could press its buttons. */
async function requireNoDialog(page: LivePage, signal: AbortSignal): Promise<void> {
  await page.until(pageTimings.dialogCloses, signal, () => dialogWords(page) === undefined);
  const dialog = coveringDialog(page);
  if (dialog) throw dialog;
}
