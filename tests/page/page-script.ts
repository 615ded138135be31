import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { build } from "vite";

/** A real Chromium that reaches no network, and a way to open markup in it under the whole page script. */
export async function startPageScript(entry = join(import.meta.dirname, "../../src/page/index.ts")) {
  const lib = { entry, formats: ["iife"], name: "bridge" };
  const [bundle] = await build({ configFile: false, logLevel: "warn", build: { write: false, minify: false, lib } });
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  const browser = await chromium.launch({ executablePath });
  const context = await browser.newContext({ bypassCSP: true });
  await context.route("**", (route) => route.abort());

  const page = await context.newPage();

  async function open(html, config) {
    await page.goto("about:blank");
    await page.setContent(html, { waitUntil: "domcontentloaded" });
    await page.addScriptTag({ content: bundle.output[0].code });
    const call = (name, params) => page.evaluate((given) => window.bridge.call(...given), [name, params]);
    await call("configure", { selectors: {}, message_id: [], heading_shift: 0, fallbacks: true, ...config });
    let pokes = 0;
    const look = () =>
      page.evaluate((poke) => {
        const report = window.bridge.call("nextReport");
        window.bridge.call("poke", poke);
        return report;
      }, ++pokes);
    return { page, call, look };
  }
  return { open, close: () => browser.close() };
}
