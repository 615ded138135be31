import { eventually } from "../../../node/deadline";
import { safeName } from "../../../shared/file-names";
import type { OpenTargets } from "../../sessions/open-targets";
import type { FlowCaller } from "./flow-caller";
import { saveWithin } from "./saved-files";

const quietMs = 150;
const settleMs = 3000;

/** A running flow's or trace's access to panes and files. It acts through `dispatch`, so the guard rails apply. */
export class RunEnvironment {
  readonly files: string[] = [];
  /** The pane that was used last. */
  private used?: string;

  constructor(
    private readonly targets: OpenTargets,
    private readonly out: string,
    readonly call: FlowCaller,
  ) {}

  readonly dispatch: FlowCaller["dispatch"] = (method, params, options) =>
    this.call.dispatch(method, params, { signal: this.call.signal, ...options });

  /** The target's name, noted as the one to take a picture of if a step fails. */
  use(target: string | undefined): string {
    return (this.used = this.targets.nameOf(target));
  }

  /** Opens the pane if it is closed, and waits out its first load. It may still be signed out. */
  async open(given: string | undefined, url?: string): Promise<string> {
    const target = this.use(given);
    if (url !== undefined) await this.dispatch("goto", { target, url });
    else if (!this.targets.find(target)) await this.dispatch("load", { target });
    else return target;
    const chat = this.targets.find(target)?.chat;
    if (chat && !this.call.dryRun) {
      const { page } = chat;
      const settled = () => chat.info.state !== "loading" || (page.signals.parsed && Date.now() - page.loadedAt > 3000);
      await eventually(page.config.timeouts.page_load * 1000, this.call.signal, settled);
    }
    return target;
  }

  /** Lets the page finish what a click began, such as a sign-in, so that the next step meets its outcome. */
  async settle(target: string, since: number): Promise<void> {
    const page = this.targets.find(target)?.chat.page;
    if (!page || this.call.dryRun) return;
    const from = Date.now();
    const quiet = (at = Infinity) => Date.now() - at > quietMs;
    await eventually(settleMs, this.call.signal, () => {
      const fetched = page.pane.requests.since(since).every(({ endedAt }) => quiet(endedAt));
      return quiet(from) && fetched && page.signals.parsed;
    });
  }

  save(name: string, contents: string | Uint8Array): void {
    const path = saveWithin(this.out, name, contents);
    if (!this.files.includes(path)) this.files.push(path);
  }

  async picture(target: string): Promise<Buffer> {
    return Buffer.from((await this.dispatch("screenshot", { target })).data, "base64");
  }

  /** Saves what the pane showed when a step failed, if there is a pane and it can still be seen. */
  async evidence(name: string, line: number): Promise<string | undefined> {
    if (!this.used || this.call.dryRun) return undefined;
    try {
      return saveWithin(this.out, `${safeName(name, "flow")}-line-${line}-failed.png`, await this.picture(this.used));
    } catch {
      return undefined;
    }
  }
}
