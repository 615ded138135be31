import { eventually } from "../../node/deadline";
import type { MenuEntry } from "../../shared/page-calls/chat";
import type { LivePage } from "../conversation/live-page";
import { notFound } from "../conversation/not-found";
import { ignorePageChanged } from "../panes/page-changed";
import { isNamed, Menu, nameOf, notOffered, notTaken } from "./menu";
import { sendTimings } from "./timings";

/** What a picker shows when it names no model: an invitation, or only the effort. */
const namesNoModel =
  /^((select|choose|pick)( an?)? )?models?$|^(minimal|light|low|medium|standard|extended|(extra )?high|heavy)$|^\W*$/i;

/** An added site's picker is found by its meaning, so it may have one that its config doesn't name. */
export function mayHavePicker({ config, memory }: LivePage): boolean {
  return Boolean(config.selectors.model_picker?.length) || config.learning || Boolean(memory?.added);
}

function modelMenu(page: LivePage, signal: AbortSignal): Menu {
  if (!mayHavePicker(page)) throw notFound(page, "model_picker");
  return new Menu(page, "model_picker", signal);
}

/** Goes through the menu's views until one has the wanted model, and leaves that one open. */
async function search(menu: Menu, wanted?: string) {
  const seen = new Map<string, MenuEntry>();
  for await (const entries of menu.views()) {
    const models = entries.filter(({ kind }) => kind === "option");
    for (const model of models) seen.set(nameOf(model), model);
    const found = wanted === undefined ? undefined : models.find(isNamed(wanted));
    if (found?.enabled) return { found, seen: [...seen.values()] };
  }
  return { seen: [...seen.values()] };
}

/** The models in the site's own picker. None is `current` if the picker doesn't show which is. */
export async function listModels(page: LivePage, signal: AbortSignal) {
  const menu = modelMenu(page, signal);
  const { names } = await menu.picker();
  const { seen } = await search(menu);
  await menu.close();
  const current =
    seen.find((model) => names.some((name) => isNamed(name)(model))) ?? seen.find(({ selected }) => selected);
  return seen.map((model) => ({ name: nameOf(model), enabled: model.enabled, current: model === current }));
}

/**
 * Picks the model of exactly this name in the site's own picker, and checks that the site took it. Returns the name as
 * the site spells it.
 */
export async function pickModel(page: LivePage, model: string, signal: AbortSignal): Promise<string> {
  const menu = modelMenu(page, signal);
  const shown = async () => (await menu.picker()).names.find((name) => isNamed(model)({ names: [name] }));
  const already = await shown();
  if (already) return already;
  const { found, seen } = await search(menu, model);
  if (!found) {
    await menu.close();
    throw notOffered(page, "a model", model, seen.filter(({ enabled }) => enabled).map(nameOf));
  }
  await menu.choose(found);
  // A picker may show a short form of the name; then the list's own tick is the proof.
  const confirmed =
    (await eventually(sendTimings.choiceShows, signal, shown)) ?? (await search(menu, model)).found?.selected;
  await menu.close();
  if (!confirmed) throw await notTaken(page, `switch to "${model}"`, signal);
  return nameOf(found);
}

/** The model that the picker shows, without opening it. */
export async function shownModel(page: LivePage, signal: AbortSignal): Promise<string | undefined> {
  if (!mayHavePicker(page)) return undefined;
  const picker = await page.pane.call("picker", "model_picker", signal).catch(ignorePageChanged);
  const name = picker && nameOf(picker).replace(/^\s*model:\s*|[\s▾▼⌄]+$/gi, "");
  return name === undefined || namesNoModel.test(name) ? undefined : name;
}
