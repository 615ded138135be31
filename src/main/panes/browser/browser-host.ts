import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { neverAborts } from "../../../node/deadline";
import { makePrivateFolder } from "../../../node/private-files";
import { BridgeError } from "../../../shared/errors";
import { builtinAsHttps } from "../embedded/builtin-sites";
import type { Host, HostedPage, PageRequest, SignInRequest } from "../host";
import { AutomatedBrowser } from "./automated-browser";
import { browserSwitches } from "./browser-command";
import { BrowserTab } from "./browser-tab";
import { confinementError, requireAccess } from "./confinement";
import { findBrowser } from "./find-browser";
import { runPlainly } from "./plain-browser";
import { freeProfile } from "./profile-lock";

/** Apart from the embedded host's files, which are another Chromium's. */
const folderOf = (profile: string) => join(profile, "browser");

/** Runs each site in the person's installed Chrome or Chromium: one browser a profile, for as long as it has a pane. */
export class BrowserHost implements Host {
  private readonly browsers = new Map<string, AutomatedBrowser>();
  private readonly signingIn = new Set<string>();
  private readonly turns = new Map<string, Promise<unknown>>();

  async open({ config, profile, outOfSight, signal }: PageRequest): Promise<HostedPage> {
    this.refuseWhileSigningIn(profile);
    return this.inTurn(profile, async () => {
      let browser = this.browsers.get(profile);
      if (!browser || browser.ended) {
        makePrivateFolder(folderOf(profile));
        browser = await AutomatedBrowser.launch(config, folderOf(profile), signal);
        this.browsers.set(profile, browser);
      }
      const release = (closeTab?: () => Promise<void>) => (--browser.panes > 0 ? closeTab?.() : browser.close());
      browser.panes++;
      try {
        signal.throwIfAborted();
        return await BrowserTab.in(browser, { outOfSight, signal }, (closeTab) =>
          this.inTurn(profile, async () => release(closeTab)),
        );
      } catch (error) {
        await release();
        throw error;
      }
    });
  }

  async signIn({ config, profile, signal, vacate, started }: SignInRequest): Promise<void> {
    if (builtinAsHttps(config.base_url) !== config.base_url)
      throw new BridgeError("E014", `${config.name} is built in and has no sign-in. Just \`open\` it.`);
    const program = findBrowser();
    const folder = folderOf(profile);
    requireAccess(program, folder);
    this.refuseWhileSigningIn(profile);
    this.signingIn.add(profile);
    try {
      await vacate();
      await this.inTurn(profile, async () => {
        makePrivateFolder(folder);
        await freeProfile(folder, signal);
        started();
        await runPlainly(program, [...browserSwitches(folder), config.base_url], signal);
        // A Flatpak that is denied the folder keeps the profile in memory instead, and the sign-in ends with it.
        const lost = !existsSync(join(folder, "Local State")) && confinementError(program, folder);
        if (lost) throw lost;
      });
    } finally {
      this.signingIn.delete(profile);
    }
  }

  async forget(profile: string): Promise<void> {
    this.refuseWhileSigningIn(profile);
    await this.inTurn(profile, async () => {
      await freeProfile(folderOf(profile), neverAborts);
      await rm(folderOf(profile), { recursive: true, force: true, maxRetries: 5 });
    });
  }

  private refuseWhileSigningIn(profile: string): void {
    if (this.signingIn.has(profile))
      throw new BridgeError("E002", "A browser is open for signing in. Finish there and close it, then retry.");
  }

  /** A folder has room for one browser, so starting and ending take turns. */
  private inTurn<Value>(profile: string, work: () => Promise<Value>): Promise<Value> {
    const done = (this.turns.get(profile) ?? Promise.resolve()).then(work);
    this.turns.set(
      profile,
      done.catch(() => {}),
    );
    return done;
  }
}
