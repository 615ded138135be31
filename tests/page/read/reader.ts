import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { build } from "vite";
import { afterAll, beforeAll } from "vitest";
import { configSchema } from "../../../src/shared/config";

export const preset = (name) =>
  configSchema.parse(
    JSON.parse(readFileSync(join(import.meta.dirname, `../../../resources/targets/${name}.json`), "utf8")),
  );

export const site = (selectors = {}) =>
  configSchema.parse({
    base_url: "http://127.0.0.1/",
    selectors: { message_blocks: ".turn", user_blocks: ".user", ...selectors },
  });

/** The reading code in a real Chromium that can reach only loopback. */
export function useReader() {
  let browser;
  const reader = {
    page: undefined,
    turns: (config) => reader.page.evaluate((given) => window.reading.turns(given), config),
    async read(html, config = site()) {
      await reader.page.setContent(html, { waitUntil: "domcontentloaded" });
      return reader.turns(config);
    },
  };
  beforeAll(async () => {
    const lib = { entry: join(import.meta.dirname, "entry.ts"), formats: ["iife"], name: "entry" };
    const [bundle] = await build({ configFile: false, logLevel: "warn", build: { write: false, lib } });
    const executablePath = process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
    browser = await chromium.launch({ executablePath });
    reader.page = await browser.newPage();
    await reader.page.route(
      (url) => !["127.0.0.1", "localhost"].includes(url.hostname),
      (route) => route.abort(),
    );
    await reader.page.addInitScript(bundle.output[0].code);
    await reader.page.goto("about:blank");
  });
  afterAll(() => browser?.close());
  return reader;
}
