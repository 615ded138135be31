import { readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { useApp } from "./app";

const app = useApp(async ({ bridge }) => {
  bridge.file("home/data/window.json", JSON.stringify({ layout: { side: "none" } }));
});

test("Settings keeps a notes folder current until it is stopped", async () => {
  await app.button("Settings").click();
  const section = app.region("Notes folder");
  await app.button("Choose a folder…", section).click();
  await expect(section.getByRole("group", { name: app.downloads })).toContainText("Up to date as of");
  await section.scrollIntoViewIfNeeded();
  await app.inspect("settings-mirror");

  const created_at = "2026-03-15T12:00:00Z";
  const chat_messages = [{ uuid: "q", sender: "human", text: "Hello", created_at }];
  const conversation = { uuid: "c", name: "Greeting", created_at, updated_at: created_at, chat_messages };
  await app.bridge.ok(["import", app.bridge.file("conversations.json", JSON.stringify([conversation]))]);
  await expect.poll(() => readdirSync(app.downloads).join(), { timeout: 30_000 }).toMatch(/2026-03-1\d Greeting\.md/);

  await app.button("Stop updating", section).click();
  await expect(section.getByRole("group")).toHaveCount(0);
  expect(await app.bridge.json(["mirror"])).toEqual([]);
});
