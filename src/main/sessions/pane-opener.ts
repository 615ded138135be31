import { rm } from "node:fs/promises";
import { join } from "node:path";
import { abortable, neverAborts, within } from "../../node/deadline";
import type { HostName, TargetConfig } from "../../shared/config";
import { BridgeError } from "../../shared/errors";
import { CdpPane } from "../panes/cdp-pane";
import type { Host } from "../panes/host";
import type { Pane } from "../panes/pane";
import type { Configs } from "../targets/configs";

/** Opens a pane on the host and the profile that a config asks for. */
export class PaneOpener {
  constructor(
    private readonly hosts: Record<HostName, Host>,
    private readonly configs: Configs,
  ) {}

  open(config: TargetConfig, outOfSight: boolean): Promise<Pane> {
    const seconds = config.timeouts.browser_launch;
    const late = () =>
      new BridgeError(
        "E002",
        `${config.name}'s pane did not start within ${seconds} s. Retry, or raise timeouts.browser_launch.`,
      );
    const profile = this.profileOf(config);
    return within(seconds * 1000, late, neverAborts, async (signal) => {
      const opening = this.hosts[config.host].open({ config, profile, outOfSight, signal });
      // When time is up, the app host ends what it started and says what it was waiting for.
      const page = await (config.host === "app" ? opening : abortable(opening, signal));
      return abortable(CdpPane.on(page), signal).catch(async (error: unknown) => {
        await page.close().catch(() => {});
        throw error;
      });
    });
  }

  profileOf({ name, throwaway }: TargetConfig): string {
    const { configs } = this;
    return throwaway ? join(configs.paths.throwaway, name) : configs.profile(name);
  }

  /** Deletes a throw-away profile, and leaves any other alone. */
  async discardProfile(config: TargetConfig): Promise<void> {
    if (!config.throwaway) return;
    await this.hosts[config.host].forget(this.profileOf(config));
    await rm(this.profileOf(config), { recursive: true, force: true, maxRetries: 5 });
  }
}
