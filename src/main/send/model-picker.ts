import { eventually } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { Choice } from "../../shared/page-calls/chat";
import type { LivePage } from "../conversation/live-page";
import { notFound } from "../conversation/not-found";
import { coveringDialog, refusal } from "../conversation/refusal";
import { sendTimings } from "./timings";

const plain = (text: string) => text.replace(/\s+/g, " ").trim().toLowerCase();

/** The ways to read, open and close a site's model picker. */
function modelMenu(page: LivePage, signal: AbortSignal) {
  const { pane, config } = page;
  const bannersBefore = page.signals.errors;
  const picker = async () => {
    const found = await eventually(sendTimings.menuOpens, signal, () => pane.call("modelPicker", undefined, signal));
    if (!found) throw notFound(page, "model_picker");
    return found;
  };
  const options = async () => {
    const listed = await pane.call("modelOptions", undefined, signal);
    return listed.length > 0 && listed;
  };
  const open = async () => {
    if (!(await options())) await pane.click((await picker()).ref, signal);
    const listed = await eventually(sendTimings.menuOpens, signal, options);
    if (listed) return listed;
    await page.refresh(signal);
    const banner = page.signals.errors.find((words) => !bannersBefore.includes(words));
    throw coveringDialog(page) ?? (banner ? refusal(config.name, banner) : notFound(page, "model_option"));
  };
  const close = async () => {
    const { ref, native } = await picker();
    if (!native && (await options())) await pane.press("Escape", signal);
    if (!native && !(await eventually(sendTimings.menuCloses, signal, async () => !(await options()))))
      await pane.click(ref, signal);
  };

  if (!config.selectors.model_picker?.length && !config.learning && !page.memory?.added)
    throw notFound(page, "model_picker");
  return { picker, open, close };
}

/** The models in the site's own picker. None is `current` if the picker doesn't show which is. */
export async function listModels(page: LivePage, signal: AbortSignal) {
  const { picker, open, close } = modelMenu(page, signal);
  const shown = (await picker()).names.map(plain);
  const choices = await open();
  await close();
  const current =
    choices.find(({ names }) => names.some((name) => shown.includes(plain(name)))) ??
    choices.find(({ selected }) => selected);
  return choices.map((choice) => ({
    name: choice.names[0] ?? "",
    enabled: choice.enabled,
    current: choice === current,
  }));
}

/** Picks the model of exactly this name in the site's own picker, and checks that the site took it. */
export async function pickModel(page: LivePage, model: string, signal: AbortSignal): Promise<void> {
  const { pane, config } = page;
  const isWanted = ({ names }: Choice) => names.some((name) => plain(name) === plain(model));
  const { picker, open, close } = modelMenu(page, signal);
  if (isWanted(await picker())) return;
  const offered = await open();
  const choice = offered.find(isWanted);
  if (!choice?.enabled) {
    await close();
    const names = offered.filter(({ enabled }) => enabled).map(({ names }) => names[0]);
    throw new BridgeError(
      "E014",
      `${config.name} doesn't offer a model called "${model}". Nothing was sent. Choose from: ${names.join(", ")}.`,
      { offered: names },
    );
  }
  await (choice.native ? pane.call("chooseOption", choice.ref, signal) : pane.click(choice.ref, signal));
  // A picker may show a short form of the name; then the list's own tick is the proof.
  const confirmed =
    (await eventually(sendTimings.choiceShows, signal, async () => isWanted(await picker()))) ??
    (await open()).find(isWanted)?.selected;
  await close();
  if (confirmed) return;
  await page.refresh(signal);
  throw (
    coveringDialog(page) ??
    new BridgeError(
      "E011",
      `${config.name} did not switch to "${model}". Nothing was sent. Look at its pane: the model may need another plan.`,
    )
  );
}
