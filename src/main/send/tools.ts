import { eventually } from "../../node/deadline";
import type { ToolConfig } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { notOffered, notTaken, plain } from "./menu";
import { sendTimings } from "./timings";

/** One of a site's tools, such as its web search, as the config's `tools` describes it. */
export class Tool {
  readonly name: string;
  private readonly config: ToolConfig;

  /** Throws E014 if the config has no tool of this name. */
  constructor(
    private readonly page: LivePage,
    wanted: string,
  ) {
    const { tools } = page.config;
    const found = Object.entries(tools).find(([name]) => plain(name) === plain(wanted));
    if (!found) throw notOffered(page, "a tool", wanted, Object.keys(tools), "Its config has none under `tools`.");
    [this.name, this.config] = found;
  }

  /** Whether the page shows it as on, with no menu opened. */
  async showsOn(signal: AbortSignal): Promise<boolean> {
    const { active, control } = await this.controls(signal);
    return active !== undefined || Boolean(control?.selected);
  }

  /** Whether its switch is there and can be pressed, and whether it is on. */
  async state(signal: AbortSignal): Promise<{ enabled: boolean; on: boolean }> {
    if (await this.showsOn(signal)) return { enabled: true, on: true };
    const control = await this.reveal(signal);
    await this.closeMenu(signal);
    return { enabled: Boolean(control?.enabled), on: Boolean(control?.selected) };
  }

  /** Switches it, and checks that the page shows that. `onChange` runs first, unless it is that way already. */
  async set(on: boolean, signal: AbortSignal, onChange = () => {}): Promise<void> {
    const { page, name } = this;
    const isOn = async () => (this.config.active.length > 0 ? this.showsOn(signal) : (await this.state(signal)).on);
    if ((await isOn()) === on) return;
    const press = async (ref: number) => {
      onChange();
      await page.pane.click(ref, signal);
      const taken = await eventually(sendTimings.choiceShows, signal, async () => (await isOn()) === on);
      await this.closeMenu(signal);
      return taken;
    };
    // The chip that shows a tool as on is usually also the way to take it off.
    const { active } = await this.controls(signal);
    if (active !== undefined && (await press(active))) return;
    const control = await this.reveal(signal);
    if (!control?.enabled) {
      await this.closeMenu(signal);
      throw new BridgeError(
        "E014",
        `${page.config.name} doesn't offer its tool "${name}" here. Nothing was sent. \`ai-cli-bridge models\` lists what it offers; if the page has the tool, correct tools.${name} in the config.`,
      );
    }
    if (!(await press(control.ref))) throw await notTaken(page, `switch ${name} ${on ? "on" : "off"}`, signal);
  }

  private controls(signal: AbortSignal) {
    return this.page.pane.call("toolControls", this.config, signal);
  }

  private async reveal(signal: AbortSignal) {
    const { control, menu } = await this.controls(signal);
    if (control) return control;
    if (menu !== undefined) await this.page.pane.click(menu, signal);
    return eventually(sendTimings.choiceShows, signal, async () => (await this.controls(signal)).control);
  }

  private async closeMenu(signal: AbortSignal): Promise<void> {
    if (this.config.menu.length === 0) return;
    const { pane } = this.page;
    const isClosed = async () => !(await pane.call("showsAny", this.config.control, signal));
    if (await isClosed()) return;
    await pane.press("Escape", signal);
    if (await eventually(sendTimings.menuCloses, signal, isClosed)) return;
    const { menu } = await this.controls(signal);
    if (menu !== undefined) await pane.click(menu, signal);
  }
}

export const toolsOf = (page: LivePage) => Object.keys(page.config.tools).map((name) => new Tool(page, name));
