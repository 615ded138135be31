import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { _electron, expect, test, type ElectronApplication, type Locator, type Page } from "@playwright/test";
import { electronFlags, electronPath } from "../../src/client/electron-path";
import { Bridge, repoRoot, until, type Site } from "../support";

/** The real app under Playwright. What would leave it for the desktop is recorded instead, in `outside()`. */
export class App {
  bridge!: Bridge;
  /** Uncaught errors and policy violations in the window's own page. */
  readonly faults: string[] = [];
  electron!: ElectronApplication;
  page!: Page;
  /** The language of the next launch. */
  language = "en";

  get downloads() {
    return join(this.bridge.dir, "downloads");
  }

  async launch(...flags: string[]) {
    mkdirSync(this.downloads, { recursive: true });
    const executablePath = electronPath(process.env);
    this.electron = await _electron.launch({
      executablePath,
      args: [repoRoot, ...electronFlags(executablePath), "--use-fake-device-for-media-stream", ...flags],
      env: { ...this.bridge.env, AI_CLI_BRIDGE_LANGUAGE: this.language } as Record<string, string>,
      colorScheme: null,
    });
    this.page = await this.pageAt("app://window/");
    this.page.setDefaultTimeout(20_000);
    this.page.on("pageerror", (error) => this.faults.push(error.message));
    this.page.on("console", (line) => {
      if (line.location().url.startsWith("app:") && line.type() === "error") this.faults.push(line.text());
    });
    await this.electron.evaluate(({ app, dialog, shell, Notification }, downloads) => {
      const outside: string[] = (globalThis.outside = []);
      app.setPath("downloads", downloads);
      shell.openExternal = async (url) => void outside.push(`browser ${url}`);
      shell.showItemInFolder = (path) => void outside.push(`folder ${path}`);
      Notification.prototype.show = function () {
        outside.push(`notification ${this.title}`);
      };
      dialog.showSaveDialog = async (_, options) => ({ canceled: false, filePath: options.defaultPath });
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [downloads] });
    }, this.downloads);
    await this.page.getByRole("navigation").first().waitFor();
  }

  async quit() {
    const closed = this.electron.waitForEvent("close");
    await this.bridge.ok(["quit"]);
    await closed;
  }

  outside(): Promise<string[]> {
    return this.electron.evaluate(() => globalThis.outside);
  }

  clipboard() {
    return this.electron.evaluate(({ clipboard }) => clipboard.readText());
  }

  pageAt(url: string) {
    return until(() => this.electron.windows().find((page) => page.url().startsWith(url)), `a page at ${url}`);
  }

  button(name: string | RegExp, within: Page | Locator = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  get dialog() {
    return this.page.getByRole("dialog");
  }

  get prompt() {
    return this.page.getByRole("textbox", { name: "Prompt" });
  }

  /** A pane's state, in the words of its header. */
  state(label: string) {
    return this.region(label).locator(".pane-state");
  }

  go(view: string | RegExp) {
    return this.button(view, this.page.getByRole("navigation").first()).click();
  }

  async paneMenu(label: string, item: string) {
    await this.button("More", this.region(label)).click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  async send(prompt: string) {
    await this.prompt.fill(prompt);
    await this.prompt.press("Enter");
  }

  /** The live views that lie over the window, left to right. */
  views() {
    return this.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()
        .filter((window) => window.webContents.getURL().startsWith("app:"))
        .flatMap((window) => window.contentView.children)
        .map((view) => ({ ...view.getBounds(), url: view.webContents.getURL(), zoom: view.webContents.zoomFactor }))
        .sort((a, b) => a.x - b.x),
    );
  }

  async expectInView(...sites: Site[]) {
    const origins = async () => (await this.views()).map(({ url }) => URL.parse(url)?.origin);
    await expect.poll(origins).toEqual(sites.map(({ url }) => url));
  }

  /** The origin of the page that has the keyboard. */
  keyboardAt() {
    return this.electron.evaluate(({ webContents }) => webContents.getFocusedWebContents()?.mainFrame.origin);
  }

  /** Presses Ctrl and a key in a site, by the path that a real keyboard takes. */
  pressIn(site: Site, keyCode: string) {
    return this.electron.evaluate(
      ({ webContents }, [url, keyCode]) =>
        webContents
          .getAllWebContents()
          .find((contents) => contents.getURL().startsWith(url))!
          .sendInputEvent({ type: "keyDown", keyCode, modifiers: ["control"] }),
      [site.url, keyCode],
    );
  }

  async drop(target: Locator, name: string, contents: string) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, contents]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([contents], name));
        return transfer;
      },
      [name, contents],
    );
    await target.dispatchEvent("drop", { dataTransfer });
  }

  /**
   * Has axe look at the window; in a long run, dark as well. With BRIDGE_TEST_PICTURES set to a folder, it also captures the window
   * there in both themes and two sizes, from the screen, since a page's own screenshot lacks the panes.
   */
  async inspect(name: string) {
    const thorough = process.env.BRIDGE_TEST_LONG ?? process.env.BRIDGE_TEST_PICTURES;
    for (const theme of thorough ? (["dark", "light"] as const) : (["light"] as const)) {
      await this.electron.evaluate(({ nativeTheme }, theme) => void (nativeTheme.themeSource = theme), theme);
      await this.page.waitForFunction(
        (theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches && document.getAnimations().length === 0,
        theme,
      );
      const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ iframes: false });
      const { violations } = await (theme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
      const serious = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
      expect.soft(serious, `${name}, ${theme}`).toEqual([]);
      if (process.env.BRIDGE_TEST_PICTURES)
        await this.#capture(join(process.env.BRIDGE_TEST_PICTURES, `${name}-${theme}`));
    }
  }

  async #capture(stem: string) {
    const window = await this.electron.browserWindow(this.page);
    for (const size of [
      { width: 900, height: 600 },
      { width: 1440, height: 900 },
    ]) {
      await window.evaluate((window, size) => window.setBounds({ x: 20, y: 40, ...size }), size);
      await window.evaluate((window) => window.moveTop());
      await this.page.waitForTimeout(500);
      const id = await window.evaluate((window) => window.getNativeWindowHandle().readUInt32LE());
      execFileSync("import", ["-screen", "-window", String(id), `${stem}-${size.width}.png`]);
    }
  }
}

/** One app for a file's tests, which run in order. */
export function useApp(prepare: (app: App) => Promise<unknown> = async () => {}) {
  const app = new App();
  test.describe.configure({ mode: "serial" });
  test.beforeAll(async () => {
    app.bridge = new Bridge();
    await prepare(app);
    await app.launch();
  });
  test.afterEach(() => expect(app.faults.splice(0)).toEqual([]));
  test.afterAll(() => app.bridge.dispose());
  return app;
}
