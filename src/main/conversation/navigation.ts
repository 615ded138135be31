import { within } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import { retryIfPageChanged } from "../panes/page-changed";
import type { Chat } from "../sessions/chat";
import { siteIdOf } from "./conversation-url";
import type { LivePage } from "./live-page";
import { notFound } from "./not-found";
import { refusal } from "../exchange/result";

export type Place = "new" | { url: string };

/** Loads a page and waits until it has been parsed. It doesn't wait for the site to be ready. */
export async function load(
  { page }: Chat,
  to: { url: string } | "back" | "reload",
  signal: AbortSignal,
): Promise<void> {
  const { name, timeouts } = page.config;
  const late = () =>
    new BridgeError(
      "E002",
      `${name} did not load within ${timeouts.page_load} s. Check the network, or raise timeouts.page_load.`,
    );
  await within(timeouts.page_load * 1000, late, signal, async (signal) => {
    while (page.crashed) await page.nextChange(500, signal);
    if (typeof to === "object") page.tracker.leave(to.url);
    await page.pane.navigate(to, signal);
    await page.refresh(signal);
    await page.until(Infinity, signal, () => page.signals.parsed);
  });
  if (page.unreachable) throw unreachable(page);
}

function unreachable({ config, signals, unreachable }: LivePage): BridgeError {
  return new BridgeError(
    "E002",
    `${config.name} could not reach ${URL.parse(signals.url)?.origin} (${unreachable}). Check the network and base_url, then retry.`,
  );
}

/**
 * Waits until a prompt can be typed. `strict` is the spec's auth readiness: it waits out a sign-in, and an error banner
 * fails it. Otherwise an old banner is no obstacle, and a page that clearly needs the person fails at once.
 */
export async function ready(chat: Chat, signal: AbortSignal, strict = false): Promise<void> {
  const { page } = chat;
  const { name, timeouts } = page.config;
  const deadline = Date.now() + timeouts.page_load * 1000;
  while (page.crashed && Date.now() < deadline) await page.nextChange(500, signal);
  if (page.unreachable) await load(chat, { url: page.signals.url }, signal);
  if (page.signals.parsed) await page.refresh(signal);
  const usable = () =>
    page.signals.composer === "ready" &&
    !page.signedOut &&
    !page.humanCheck &&
    !(strict && page.signals.errors.length > 0);
  const blocked = () =>
    page.signedOut ||
    page.humanCheck ||
    (page.signals.composer === "disabled" && page.signals.errors.length > 0 && !chat.replying);
  // A site may flash its sign-in form, or pass its own check, in its first moments.
  const hopeless = () =>
    page.unreachable !== undefined ||
    page.signals.invalid.length > 0 ||
    (!strict && blocked() && Date.now() - page.loadedAt > 4000);
  await page.until(deadline - Date.now(), signal, () => usable() || hopeless());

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
  const next =
    host === "browser"
      ? `Run ${login} to complete login, then retry.`
      : `Open the page and complete login, then retry. If the site refuses that, run ${login}.`;
  const because = (cause: string) => new BridgeError("E002", `${name} ${cause}. ${next}`);
  if (page.unreachable) return unreachable(page);
  if (page.humanCheck) {
    return new BridgeError("E011", `${name} wants a person to pass a human check. Pass it in its pane, then retry.`, {
      needs_person: true,
    });
  }
  if (page.signedOut) return because("is signed out");
  if (banner) return strict ? because(`shows an error: "${banner}"`) : refusal(name, banner);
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
  const quiet = () => !patient && age() > 1500 && !page.pane.requests.activeWithin(300);
  const age = () => Date.now() - Math.max(page.loadedAt, page.transcript.enteredAt);
  const shown = () => page.transcript.entries.some(({ mounted }) => mounted);
  await page.until(
    8000,
    signal,
    () => !page.tracker.lingering && (!page.transcript.siteId || shown() || age() > 8000 || quiet()),
  );
}

/** Opens a conversation by its URL, unless the pane is in it. */
export async function enter(chat: Chat, url: string, signal: AbortSignal): Promise<void> {
  const { page } = chat;
  const siteId = siteIdOf(url, page.config);
  if (siteId && siteId === page.transcript.siteId && !page.unreachable) return;
  await chat.pace.take(page.config.min_interval_ms, signal);
  await load(chat, { url }, signal);
}

export async function startConversation(chat: Chat, signal: AbortSignal): Promise<void> {
  const { page } = chat;
  if (page.crashed) await ready(chat, signal).catch(() => signal.throwIfAborted());
  const isBlank = () =>
    page.transcript.entries.length === 0 && !page.transcript.siteId && page.signals.composer === "ready";
  // A pane that was opened for this very prompt needs no second load.
  if (chat.info.state === "loading") await page.until(3000, signal, () => chat.info.state !== "loading");
  if (isBlank() && siteHost(page) && page.signals.errors.length === 0) return;
  const press = async () => {
    const [control] = page.signals.parsed ? await page.pane.call("find", "new_chat", signal) : [];
    if (control) await page.pane.activate(control.ref, signal);
    return control !== undefined && (await page.until(3000, signal, isBlank));
  };
  if (await press()) return;
  await enter(chat, page.config.base_url, signal);
  await ready(chat, signal);
  // Some sites bring the last conversation back at their start page.
  if (page.transcript.entries.some(({ role }) => role === "user") && !(await press())) throw notFound(page, "new_chat");
}

/** Goes where a prompt belongs and waits until it can be typed. Nothing is sent yet, so a reload only starts it over. */
export function arrive(chat: Chat, place: Place | undefined, signal: AbortSignal): Promise<void> {
  return retryIfPageChanged(signal, async () => {
    if (place === "new") await startConversation(chat, signal);
    else if (place) await enter(chat, place.url, signal);
    await ready(chat, signal);
    if (typeof place === "object") await threadLoaded(chat.page, signal, true);
  });
}
