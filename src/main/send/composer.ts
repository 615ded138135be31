import { eventually, sleep } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import { fillWays, literalWays, type FillWay } from "../../shared/page-calls/chat";
import type { LivePage } from "../conversation/live-page";
import { notFound } from "../conversation/not-found";
import { sendTimings } from "./timings";

export async function readComposer(page: LivePage, signal: AbortSignal): Promise<{ text: string; maxLength?: number }> {
  const composer = await eventually(sendTimings.composer, signal, () => page.pane.call("composer", undefined, signal));
  if (!composer) throw notFound(page, "input_box");
  return composer;
}

/** Whether an editor that shows this holds the text. Some draw spaces as no-break spaces, and send plain ones. */
export function drawsAs(shown: string, text: string): boolean {
  if (shown.length !== text.length) return false;
  return shown === text || shown.replaceAll("\u00a0", (drawn, at: number) => (text[at] === " " ? " " : drawn)) === text;
}

async function fillBy(page: LivePage, way: FillWay, text: string, signal: AbortSignal): Promise<boolean> {
  const applied = await page.pane.call("fillComposer", { text, way, attribute: page.config.literal_attribute }, signal);
  const shows = async () => drawsAs((await readComposer(page, signal)).text, text);
  return applied && Boolean(await eventually(sendTimings.editorDraws, signal, shows));
}

/** Makes the composer hold exactly this text, by whichever way its editor takes faithfully. */
export async function setComposer(page: LivePage, text: string, signal: AbortSignal): Promise<boolean> {
  const { pane } = page;
  // The browser itself turns typed spaces into no-break ones, which a site then sends, so typing has to be exact.
  const isExact = async () => (await readComposer(page, signal)).text === text;
  if (await isExact()) return true;
  // A line break from the keyboard can send the prompt, and the browser inserts many of them very slowly.
  if (!text.includes("\n")) {
    await pane.call("selectInComposer", "all", signal);
    await (text === "" ? pane.press("Backspace", signal) : pane.insertText(text, signal));
    if (await eventually(sendTimings.editorDraws, signal, isExact)) return true;
  }
  for (const way of fillWays) if (await fillBy(page, way, text, signal)) return true;
  return false;
}

/** Writes a prompt that the composer would escape on sending inside the span that it leaves alone, if it has one. */
async function setLiteral(page: LivePage, prompt: string, signal: AbortSignal): Promise<boolean> {
  const mayBeEscaped = /[\\*_`#[\]<>~|&$\n]|:\/\/|www\.|^\s*([-+]|\d+[.)]) /.test(prompt);
  if (!page.config.literal_attribute || !mayBeEscaped) return false;
  for (const way of literalWays) if (await fillBy(page, way, prompt, signal)) return true;
  return false;
}

async function typePaced(page: LivePage, text: string, signal: AbortSignal): Promise<void> {
  if (!(await setComposer(page, "", signal))) return;
  await page.pane.call("selectInComposer", "end", signal);
  for (const { segment, index } of new Intl.Segmenter().segment(text)) {
    if (segment === "\n") {
      await setComposer(page, text.slice(0, index + 1), signal);
      await page.pane.call("selectInComposer", "end", signal);
    } else await page.pane.insertText(segment, signal);
    const { least, spread, afterWord } = sendTimings.keyPause;
    await sleep(least + Math.random() * spread + (/[\s.,;:!?]/.test(segment) ? afterWord : 0), signal);
  }
}

/** Puts the prompt in the composer and reads it back. If it differs, this throws, and nothing is sent. */
export async function writePrompt(page: LivePage, prompt: string, paced: boolean, signal: AbortSignal): Promise<void> {
  const { maxLength = Infinity } = await readComposer(page, signal);
  if (prompt.length > maxLength) {
    throw new BridgeError(
      "prompt_too_long",
      `${page.config.name}'s composer takes ${maxLength} characters, and the prompt has ${prompt.length}. Nothing was sent. Shorten it, or use --attach.`,
    );
  }
  if (paced) await typePaced(page, prompt, signal);
  if (!(await setLiteral(page, prompt, signal))) await setComposer(page, prompt, signal);
  await checkPrompt(page, prompt, signal);
}

export async function checkPrompt(page: LivePage, prompt: string, signal: AbortSignal): Promise<void> {
  const { text } = await readComposer(page, signal);
  if (drawsAs(text, prompt)) return;
  if (["", " "].some((joint) => prompt.replaceAll("\n", joint) === text)) {
    throw new BridgeError(
      "one_line_only",
      `${page.config.name}'s composer takes only one line. Nothing was sent. Take the line breaks out of the prompt.`,
    );
  }
  let at = 0;
  while (text[at] === prompt[at]) at++;
  throw new BridgeError(
    "prompt_altered",
    `${page.config.name}'s composer changed the prompt: it holds ${text.length} characters of ${prompt.length}, and differs from character ${at + 1}. Nothing was sent. Shorten it, or use --attach.`,
  );
}
