import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { eventually, neverAborts } from "../../../node/deadline";
import { toBridgeError } from "../../../shared/errors";
import { arrive } from "../../conversation/navigation";
import { Exchange } from "../../exchange/exchange";
import { pressStop } from "../../exchange/stop";
import { checkAttachment } from "../../send/attachment-file";
import { listModels, pickModel } from "../../send/model-picker";
import { attachment, prompts, reachedEnd } from "./prompts";
import { verifyTimings } from "./timings";
import { failed, notOffered, notProved, outcomeOf, passed, type Outcome, type Trial } from "./trial";

export async function tryAttaching({ page, signal, send }: Trial): Promise<Outcome> {
  const { name, word } = attachment;
  const { file_upload_input, upload_menu } = page.config.selectors;
  if (!file_upload_input?.length && !upload_menu?.length && !(await page.pane.call("fileInput", name, signal)))
    return notOffered("The composer has no file input.");
  const folder = mkdtempSync(join(tmpdir(), "ai-cli-bridge-"));
  try {
    writeFileSync(join(folder, name), `The word is ${word}.\n`);
    const { reply } = await send(prompts.attach, { files: [checkAttachment(join(folder, name))] });
    if (reply.error) return outcomeOf(reply.error, ...(reply.error.code === "E009" ? ["upload_confirmation"] : []));
    if (reply.text.toLowerCase().includes(word)) return passed("The reply has the word that was in the file.");
    // The page may name the file only because it was left behind in the composer.
    const { chips } = await page.pane.call("attachments", undefined, signal);
    const isNamed = () => page.pane.call("showsText", parse(name).name, signal);
    return chips.length === 0 && (await eventually(verifyTimings.drawn, signal, isNamed))
      ? passed("The conversation shows the file.")
      : notProved("The site took the file, but neither the reply nor the conversation shows it.");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function tryStopping({ page, signal, send, keepPage }: Trial): Promise<Outcome> {
  const exchange = new Exchange(page);
  const sending = send(prompts.long, {}, exchange);
  const begun = exchange.until(({ phase }) => phase === "replying");
  await Promise.race([begun, sending]);
  const inProgress = () => exchange.state.phase === "replying";
  const tried = inProgress();
  const [button] = tried ? await page.pane.call("find", "stop_button", signal).catch(() => []) : [];
  if (tried && !button) await keepPage();
  const pressed = tried && (await pressStop(exchange, signal)) && exchange.state.ending?.kind === "stopped";
  if (pressed) {
    const outcome = await judgeStop({ page, signal }, exchange);
    await sending;
    return outcome;
  }
  const hadTime = inProgress();
  const { reply } = await sending;
  if (reply.error && !hadTime) return outcomeOf(reply.error);
  if (!hadTime) return notProved("The reply ended before it could be stopped.");
  if (button) return failed("Pressing Stop had no effect.", "stop_button");
  return page.config.selectors.stop_button?.length
    ? failed("selectors.stop_button matched nothing while the reply was in progress.", "stop_button")
    : notOffered("No Stop button showed while the reply was in progress.");
}

/** An exchange counts as stopped from the press on, so only the page can tell whether the site obeyed. */
async function judgeStop({ page, signal }: Pick<Trial, "page" | "signal">, exchange: Exchange): Promise<Outcome> {
  const pressedAt = Date.now();
  let latest = { text: exchange.text, at: pressedAt };
  const isStill = await eventually(verifyTimings.stopping, signal, () => {
    if (exchange.text !== latest.text) latest = { text: exchange.text, at: Date.now() };
    return !page.signals.spinner && Date.now() - latest.at >= verifyTimings.still;
  });
  const wentOn = failed("The reply went on after Stop was pressed.", "stop_button");
  if (!isStill) return wentOn;
  if (!reachedEnd(latest.text)) return passed("The reply stopped part of the way.");
  return latest.at - pressedAt > verifyTimings.inFlight ? wentOn : notProved("The reply ended as Stop was pressed.");
}

/** Switches to another model and back, in an empty chat and without sending anything. */
export async function tryModels({ page, signal }: Trial): Promise<Outcome> {
  await arrive(page, "new", signal);
  const models = await listModels(page, signal).catch((error: unknown) => {
    const hasNone =
      !page.config.selectors.model_picker?.length && toBridgeError(error).details?.part === "model_picker";
    if (!hasNone) throw error;
  });
  if (!models) return notOffered("No model picker is set or was found.");
  const current = models.find((model) => model.current);
  const other = models.find((model) => model.enabled && !model.current);
  if (!current) return notProved("The picker doesn't show the current model, so a switch could not be taken back.");
  if (!other) return notOffered("The picker offers only one model.");
  try {
    await pickModel(page, other.name, signal);
    return passed(`Switched to ${other.name} and back to ${current.name}, of ${models.length} listed.`);
  } catch (error) {
    const failure = toBridgeError(error);
    // The site's own words, as that the model needs another plan, are no fault of the config.
    return failure.details?.words ? outcomeOf(failure) : failed(`${failure.code} ${failure.message}`, "model_option");
  } finally {
    await pickModel(page, current.name, neverAborts);
  }
}
