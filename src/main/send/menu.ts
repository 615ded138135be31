import { eventually } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { Choice, MenuEntry, PickerPart } from "../../shared/page-calls/chat";
import type { LivePage } from "../conversation/live-page";
import { notFound } from "../conversation/not-found";
import { coveringDialog, refusal } from "../conversation/refusal";
import { sendTimings } from "./timings";

/** Menus are followed through this many submenus. */
const deepest = 3;
/** A page that is still settling may miss a press on its picker, or close the menu again by moving the focus. */
const mostPresses = 2;

export const plain = (text: string) => text.replace(/\s+/g, " ").trim().toLowerCase();
export const nameOf = ({ names }: Pick<Choice, "names">) => names[0] ?? "";
export const isNamed = (wanted: string) => (choice: Pick<Choice, "names">) =>
  choice.names.some((name) => plain(name) === plain(wanted));

/** The error for a name that the site doesn't have. `what` comes with its article, as in "a model". */
export function notOffered({ config }: LivePage, what: string, wanted: string, offered: string[], hint = "") {
  const next = offered.length > 0 ? `Choose from: ${offered.join(", ")}.` : hint;
  const message = `${config.name} doesn't offer ${what} called "${wanted}". Nothing was sent. ${next}`;
  return new BridgeError("E014", message.trim(), { offered });
}

/** The error for a choice that was made and that the page doesn't show. */
export async function notTaken(page: LivePage, change: string, signal: AbortSignal): Promise<BridgeError> {
  await page.refresh(signal);
  const message = `${page.config.name} did not ${change}. Nothing was sent. Look at its pane: that may need another plan.`;
  return coveringDialog(page) ?? new BridgeError("E011", message);
}

/** A picker and the menu that it opens, with its submenus. */
export class Menu {
  private readonly bannersBefore: string[];

  constructor(
    private readonly page: LivePage,
    private readonly part: PickerPart,
    private readonly signal: AbortSignal,
  ) {
    this.bannersBefore = page.signals.errors;
  }

  async picker(): Promise<Choice> {
    const { page, part, signal } = this;
    const found = await eventually(sendTimings.menuOpens, signal, () => page.pane.call("picker", part, signal));
    if (!found) throw notFound(page, part);
    return found;
  }

  /** Opens the menu unless it is open, and returns what it shows. */
  async open(): Promise<MenuEntry[]> {
    const { page, signal } = this;
    for (let presses = 0; presses < mostPresses; presses++) {
      if (!(await this.shown())) await page.pane.click((await this.picker()).ref, signal);
      const entries = await eventually(sendTimings.menuOpens, signal, () => this.shown());
      if (entries) return entries;
      await page.refresh(signal);
      const banner = page.signals.errors.find((words) => !this.bannersBefore.includes(words));
      const obstacle = coveringDialog(page) ?? (banner && refusal(page.config.name, banner));
      if (obstacle) throw obstacle;
    }
    throw notFound(page, this.part === "model_picker" ? "model_option" : "effort_option");
  }

  /** Presses an entry that leads to others, and returns those that it brought. */
  async enter(entry: MenuEntry): Promise<MenuEntry[]> {
    const keyOf = (one: MenuEntry) => `${one.ref} ${nameOf(one)}`;
    const before = new Set(((await this.shown()) ?? []).map(keyOf));
    await this.page.pane.click(entry.ref, this.signal);
    const brought = await eventually(sendTimings.choiceShows, this.signal, async () => {
      const fresh = (await this.shown())?.filter((one) => !before.has(keyOf(one)));
      return fresh?.length ? fresh : undefined;
    });
    return brought ?? [];
  }

  /** Shows each view of the menu in turn, the nearest first, and yields its entries while they can be pressed. */
  async *views(): AsyncGenerator<MenuEntry[]> {
    const paths: string[][] = [[]];
    const known = new Set<string>();
    for (const path of paths) {
      let entries = await this.open();
      const submenu = (name = "") => entries.find((entry) => entry.kind === "submenu" && nameOf(entry) === name);
      // The view that is open may have taken the place of the one that this path starts in.
      if (path.length > 0 && !submenu(path[0])) entries = await this.close().then(() => this.open());
      for (const name of path) {
        const step = submenu(name);
        if (step) entries = await this.enter(step);
      }
      yield entries;
      for (const entry of entries) {
        if (entry.kind !== "submenu" || !entry.enabled || known.has(nameOf(entry)) || path.length === deepest) continue;
        known.add(nameOf(entry));
        paths.push([...path, nameOf(entry)]);
      }
    }
  }

  choose({ native, ref }: Choice): Promise<void> {
    const { page, signal } = this;
    return native ? page.pane.call("chooseOption", ref, signal) : page.pane.click(ref, signal);
  }

  /** Escape may close only the innermost submenu, and some menus close only by their picker. */
  async close(): Promise<void> {
    const { page, signal } = this;
    const { ref, native } = await this.picker();
    const state = async () => (await this.shown())?.map(nameOf).join();
    for (let before, left = deepest + 1; !native && left > 0 && (before = await state()) !== undefined; left--) {
      const earlier = before;
      await page.pane.press("Escape", signal);
      if (!(await eventually(sendTimings.menuCloses, signal, async () => (await state()) !== earlier)))
        return page.pane.click(ref, signal);
    }
  }

  private async shown(): Promise<MenuEntry[] | undefined> {
    const entries = await this.page.pane.call("menuEntries", this.part, this.signal);
    return entries.length > 0 ? entries : undefined;
  }
}
