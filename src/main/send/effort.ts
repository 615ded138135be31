import { eventually } from "../../node/deadline";
import type { MenuEntry } from "../../shared/page-calls/chat";
import type { LivePage } from "../conversation/live-page";
import { isNamed, Menu, nameOf, notOffered, notTaken } from "./menu";
import { mayHavePicker } from "./model-picker";
import { sendTimings } from "./timings";

/** A slider with more steps than this is a quantity, such as a temperature, and has no levels. */
const mostSteps = 12;

/** The effort levels as they show in an open menu: a list, or a slider. */
interface Levels {
  menu: Menu;
  options: MenuEntry[];
  slider?: MenuEntry;
  /** The name on the levels' own picker, for a list that has no ticks. */
  shown?: string;
}

/** The levels have a picker of their own, or are in the model picker's menu or a submenu of that. */
async function openLevels(page: LivePage, signal: AbortSignal): Promise<Levels | undefined> {
  const own = await page.pane.call("picker", "effort_picker", signal);
  if (!own && !(mayHavePicker(page) && (await page.pane.call("picker", "model_picker", signal)))) return undefined;
  const menu = new Menu(page, own ? "effort_picker" : "model_picker", signal);
  const first = await menu.open();
  const submenu = own ? undefined : first.find(({ kind }) => kind === "efforts");
  const entries = submenu ? await menu.enter(submenu) : first;
  const options = entries.filter(({ kind }) => kind === "level" || (kind === "option" && (own ?? submenu)));
  return { menu, options, slider: entries.find(({ kind }) => kind === "slider"), shown: own && nameOf(own) };
}

/** Works a slider with the arrow keys. A level's name is the slider's own text for it, or else the picker's. */
async function sliderOf(page: LivePage, { menu }: Levels, signal: AbortSignal) {
  const read = async () => (await menu.open()).find(({ kind }) => kind === "slider");
  const level = async () => (await read())?.names[0] ?? nameOf(await menu.picker());
  const step = async (key: "ArrowLeft" | "ArrowRight") => {
    const before = await read();
    if (!before) return false;
    await page.pane.call("focusSlider", before.ref, signal);
    await page.pane.press(key, signal);
    return eventually(sendTimings.menuCloses, signal, async () => (await read())?.position !== before.position);
  };
  const start = { position: (await read())?.position, name: await level() };

  /** Goes up from the lowest level until `isThere`, and returns the names on the way. */
  const climb = async (isThere: (name: string) => boolean | Promise<boolean>) => {
    for (let left = mostSteps; left > 0 && (await step("ArrowLeft"));) left--;
    const names = [await level()];
    while (!(await isThere(names.at(-1) ?? "")) && names.length <= 2 * mostSteps && (await step("ArrowRight")))
      names.push(await level());
    return [...new Set(names)];
  };
  const putBack = () => climb(async () => (await read())?.position === start.position);
  return { current: start.name, climb, putBack };
}

const currentOf = ({ options, shown }: Levels) =>
  options.find(({ selected }) => selected) ?? (shown === undefined ? undefined : options.find(isNamed(shown)));

export async function listEfforts(page: LivePage, signal: AbortSignal) {
  const levels = await openLevels(page, signal);
  if (!levels) return [];
  const current = currentOf(levels);
  let listed = levels.options.map((one) => ({ name: nameOf(one), enabled: one.enabled, current: one === current }));
  if (listed.length === 0 && levels.slider) {
    const slider = await sliderOf(page, levels, signal);
    const names = await slider.climb(() => false);
    await slider.putBack();
    // A slider whose steps all read the same has no levels that could be asked for.
    if (names.length > 1) listed = names.map((name) => ({ name, enabled: true, current: name === slider.current }));
  }
  await levels.menu.close();
  return listed;
}

/** Sets the effort and checks that the site took it. `onChange` is first told the level that it had, if that shows. */
export async function pickEffort(
  page: LivePage,
  effort: string,
  signal: AbortSignal,
  onChange: (earlier: string | undefined) => void = () => {},
): Promise<void> {
  const isWanted = (name: string) => isNamed(effort)({ names: [name] });
  const levels = await openLevels(page, signal);
  const refuse = async (offered: string[]) => {
    await levels?.menu.close();
    const hint = "It shows no effort levels for this model. If it has some, name them in selectors.effort_picker.";
    return notOffered(page, "an effort", effort, offered, hint);
  };
  if (!levels) throw await refuse([]);
  const { menu, options } = levels;

  if (options.length === 0 && levels.slider) {
    const slider = await sliderOf(page, levels, signal);
    if (isWanted(slider.current)) return menu.close();
    onChange(slider.current);
    const names = await slider.climb(isWanted);
    if (names.some(isWanted)) return menu.close();
    await slider.putBack();
    throw await refuse(names.length > 1 ? names : []);
  }

  const choice = options.find(isNamed(effort));
  if (!choice?.enabled) throw await refuse(options.filter(({ enabled }) => enabled).map(nameOf));
  const earlier = currentOf(levels);
  if (choice === earlier) return menu.close();
  onChange(earlier && nameOf(earlier));
  await menu.choose(choice);
  const confirmed = await eventually(sendTimings.choiceShows, signal, async () => {
    await menu.close();
    const after = await openLevels(page, signal);
    const current = after && currentOf(after);
    return current && isNamed(effort)(current);
  });
  await menu.close();
  if (!confirmed) throw await notTaken(page, `switch to the effort "${effort}"`, signal);
}
