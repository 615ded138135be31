import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import type { Site } from "../support";
import { useApp } from "./app";

let site: Site;
const app = useApp(async ({ bridge }) => {
  site = (await bridge.target({}, { label: "Alpha" }, "alpha")).site;
  mkdirSync(bridge.path("templates"), { recursive: true });
  const letter = "---\ndescription: Write a letter\ndefaults: { tone: plain }\n---\nTo {{who}}, {{tone}}: {{input}}";
  writeFileSync(bridge.path("templates", "letter.md"), letter);
});

test("/ offers the templates, and one is chosen, filled in and sent by keyboard", async () => {
  const { keyboard } = app.page;
  await app.bridge.ok(["open", "-t", "alpha"]);
  await expect(app.state("Alpha")).toHaveText("Ready");
  await app.prompt.fill("/");
  const options = app.page.getByRole("listbox", { name: "Templates" }).getByRole("option");
  await expect(options).toHaveText([/commit/, /letter/, /review/, /summary/]);
  await keyboard.press("ArrowDown");
  await expect(options.nth(1)).toHaveAttribute("aria-selected", "true");
  await app.inspect("template-menu");

  await keyboard.press("Enter");
  await expect(app.page.getByLabel("who")).toBeFocused();
  await app.prompt.fill("Thanks");
  await expect(app.button("Send")).toBeDisabled();
  await app.page.getByLabel("who").fill("Ada");
  await app.inspect("template-values");
  await keyboard.press("Enter");
  await expect(app.prompt).toBeFocused();
  await keyboard.press("Enter");
  await expect.poll(() => site.prompts).toEqual(["To Ada, plain: Thanks"]);

  await keyboard.type("/rev");
  await expect(options).toHaveText([/review/]);
  await keyboard.press("Escape");
  await keyboard.press("Enter");
  await expect.poll(() => site.prompts).toEqual(["To Ada, plain: Thanks", "/rev"]);
});
