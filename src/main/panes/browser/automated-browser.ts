import type { BrowserContext, CDPSession, Page } from "playwright-core";
import { abortable, eventually } from "../../../node/deadline";
import type { TargetConfig } from "../../../shared/config";
import { messageOf } from "../../../shared/errors";
import { featuresToDisable } from "../chromium-features";
import { builtinAsHttps, serveBuiltin } from "../embedded/builtin-sites";
import { automationSwitches, browserSwitches, browserVersion } from "./browser-command";
import { requireAccess } from "./confinement";
import { findBrowser } from "./find-browser";
import { browserFailed } from "./plain-browser";
import { freeProfile, holderOf } from "./profile-lock";
import { paneTimings } from "../timings";

/** A running browser on one folder, at the end of a pipe. It quits when the pipe closes, so it can't outlive the app. */
export class AutomatedBrowser {
  /** How many of its tabs are panes. */
  panes = 0;
  ended = false;
  private firstTab: Page | undefined;

  private constructor(
    readonly context: BrowserContext,
    readonly session: CDPSession,
    private readonly folder: string,
  ) {
    this.firstTab = context.pages()[0];
    context.once("close", () => (this.ended = true));
    // With no listener, Playwright would dismiss each dialog before the person saw it.
    context.on("dialog", () => {});
  }

  static async launch(config: TargetConfig, folder: string, signal: AbortSignal): Promise<AutomatedBrowser> {
    const executablePath = findBrowser();
    requireAccess(executablePath, folder);
    const [{ chromium }, version] = await Promise.all([
      import("playwright-core"),
      browserVersion(executablePath),
      freeProfile(folder, signal),
    ]);
    const context = await chromium
      .launchPersistentContext(folder, {
        executablePath,
        headless: false,
        // Playwright's own switches suit tests: they turn off the sandbox, and pop-up and phishing protection.
        ignoreDefaultArgs: true,
        args: [...browserSwitches(folder, undefined, featuresToDisable(version)), ...automationSwitches, "about:blank"],
        timeout: config.timeouts.browser_launch * 1000,
        viewport: null,
        colorScheme: null,
        reducedMotion: null,
        forcedColors: null,
        contrast: null,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      })
      .catch((error: unknown) => {
        const said = [...messageOf(error).matchAll(/\[err\] (.+)/g)].at(-1)?.[1];
        throw browserFailed(executablePath, said ?? messageOf(error).split("\n")[0] ?? "");
      });
    try {
      const session = await context.browser()?.newBrowserCDPSession();
      if (!session) throw browserFailed(executablePath, "it did not answer");
      // Playwright would put the person's downloads in a folder that it deletes.
      await session.send("Browser.setDownloadBehavior", { behavior: "default" });
      await offerBuiltin(context, config.base_url);
      return new AutomatedBrowser(context, session, folder);
    } catch (error) {
      await context.close();
      throw error;
    }
  }

  /** A blank tab, which doesn't take the person's place in the window. */
  async tab(signal: AbortSignal): Promise<Page> {
    const { firstTab } = this;
    this.firstTab = undefined;
    if (firstTab) return firstTab;
    const url = `about:blank#${crypto.randomUUID()}`;
    await abortable(this.session.send("Target.createTarget", { url, background: true }), signal);
    const page = await eventually(paneTimings.tabOpens, signal, () =>
      this.context.pages().find((page) => page.url() === url),
    );
    if (!page) throw new Error("the browser opened no tab");
    await page.goto("about:blank");
    return page;
  }

  /** Quits in good order, which is when cookies are written. */
  async close(): Promise<void> {
    this.ended = true;
    await abortable(this.context.close(), AbortSignal.timeout(paneTimings.browserCloses)).catch(() => {
      const pid = holderOf(this.folder);
      if (pid) process.kill(pid, "SIGKILL");
    });
  }
}

/** The browser knows no `builtin:`, so the site's files answer at an https address, without touching the network. */
async function offerBuiltin(context: BrowserContext, baseUrl: string): Promise<void> {
  const address = builtinAsHttps(baseUrl);
  if (address === baseUrl) return;
  await context.route(`${new URL(address).origin}/**`, async (route) => {
    const response = await serveBuiltin(new Request(route.request().url()));
    const body = Buffer.from(await response.arrayBuffer());
    await route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body });
  });
}
