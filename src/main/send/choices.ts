import type { Caller } from "../../shared/caller";
import { BridgeError, messageOf } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { ignorePageChanged } from "../panes/page-changed";
import { pickEffort } from "./effort";
import { pickModel, shownModel } from "./model-picker";
import { isPersonTyping } from "./person-keys";
import { enterTemporaryChat, leaveTemporaryChat } from "./temporary-chat";
import { Tool, toolsOf } from "./tools";

/** What a prompt asks to have set in the page before it is sent. */
export interface Chosen {
  model?: string;
  effort?: string;
  tools?: string[];
  temporary?: boolean;
}

interface Change {
  what: string;
  undo: (signal: AbortSignal) => Promise<void>;
}

/**
 * Makes a prompt's choices in one pane. Sites keep an effort, a tool or the temporary mode switched on, so it also takes
 * back those that it changed. What the person has set is left alone, and so is the model, which each reply names.
 */
export class Choices {
  private readonly changes: Change[] = [];
  private madeTemporary = false;

  constructor(private readonly page: LivePage) {}

  /** Runs once the pane is in the prompt's conversation, which it may replace with a temporary or an ordinary one. */
  async settleTemporary(wanted: boolean, { signal, progress }: Caller): Promise<void> {
    const { page } = this;
    const { temporary, turns } = page.transcript;
    if (wanted) {
      if (temporary) return;
      this.madeTemporary = true;
      return enterTemporaryChat(page, signal);
    }
    if (temporary && this.madeTemporary && turns.length > 0) {
      const message = `This continues ${page.config.name}'s temporary chat, so it is not stored. --new starts an ordinary one.`;
      return progress({ type: "warning", target: page.config.name, message });
    }
    if (temporary && this.madeTemporary) await leaveTemporaryChat(page, signal);
    this.madeTemporary = false;
  }

  /** Sets the model, the effort and the tools, and returns the model's name if the page shows it. */
  async make({ model, effort, tools = [] }: Chosen, { signal, progress }: Caller): Promise<string | undefined> {
    const { page, changes } = this;
    const target = page.config.name;
    const warn = (message: string) => progress({ type: "warning", target, message });
    const wanted = tools.map((name) => new Tool(page, name));
    const [stuck] = await this.undo(signal);
    if (stuck) throw new BridgeError("E011", `${stuck} Nothing was sent. Set it in the pane, then retry.`);

    const picked = model ? await pickModel(page, model, signal) : undefined;
    if (effort)
      await pickEffort(page, effort, signal, (earlier) => {
        if (earlier)
          changes.push({ what: `the effort "${effort}"`, undo: (signal) => pickEffort(page, earlier, signal) });
        else warn(`${target} doesn't show which effort it had, so "${effort}" may stay set for later prompts.`);
      });
    for (const tool of wanted)
      await tool.set(true, signal, () => changes.push({ what: tool.name, undo: (signal) => tool.set(false, signal) }));
    for (const tool of toolsOf(page)) {
      const asked = wanted.some(({ name }) => name === tool.name);
      if (!asked && (await tool.showsOn(signal).catch(ignorePageChanged)))
        warn(`${tool.name} is switched on in ${target}, so this prompt uses it.`);
      if (asked && wanted.length > 1 && !(await tool.state(signal)).on)
        throw new BridgeError(
          "E014",
          `${target} can't use ${tools.join(" and ")} together. Nothing was sent. Choose one.`,
        );
    }
    return picked ?? shownModel(page, signal);
  }

  /** Takes the changes back once a reply has ended. What can't be taken back now is tried again before the next prompt. */
  async restore({ signal, progress }: Caller): Promise<void> {
    const { page, changes } = this;
    if (changes.length === 0 || (await isPersonTyping(page, signal))) return;
    const all = [...changes];
    const failures = await this.undo(signal);
    if (failures.length > 0) changes.push(...all);
    for (const message of failures) progress({ type: "warning", target: page.config.name, message });
  }

  /** Returns a sentence for each change that could not be taken back. */
  private async undo(signal: AbortSignal): Promise<string[]> {
    const { page, changes } = this;
    const failures: string[] = [];
    for (let change; (change = changes.at(-1)); changes.pop()) {
      try {
        await change.undo(signal);
      } catch (error) {
        signal.throwIfAborted();
        page.log.debug(`Taking back ${change.what} failed: ${messageOf(error)}`);
        failures.push(`${page.config.name} may still have ${change.what} set, which could not be taken back.`);
      }
    }
    return failures;
  }
}
