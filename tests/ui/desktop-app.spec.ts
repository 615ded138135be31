import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { desktopApp } from "../support/desktop-app";
import { useApp } from "./app";

const app = useApp(async ({ bridge }) => {
  const page = pathToFileURL(bridge.file("notes/index.html", "<title>Notes</title><h1>Notes</h1>")).href;
  bridge.configure("notes", { label: "Notes", host: "app", app: { command: desktopApp(bridge, "notes", page) } });
  bridge.file(
    "home/data/window.json",
    JSON.stringify({ layout: { side: "none", open: ["notes"], visible: ["notes"] } }),
  );
});

test("a desktop app starts only when asked, and Settings shows its command", async () => {
  await expect(app.page.getByText("Notes is not open")).toBeVisible();
  expect(await app.bridge.json(["rpc", "panes"])).toEqual([]);
  await app.button("Open the app").click();
  await expect(app.button("Show the app")).toBeVisible({ timeout: 60_000 });
  await app.inspect("desktop-app");

  await app.paneMenu("Notes", "Site settings");
  const command = app.page.getByLabel("Command", { exact: true });
  await expect(command).toHaveValue(/main\.cjs$/);
  await app.inspect("desktop-app-settings");
  await command.fill("/opt/my notes\n--new");
  await app.button("Save").click();
  const saved = () => JSON.parse(readFileSync(app.bridge.path("config", "notes.json"), "utf8")).app.command;
  await expect.poll(saved).toEqual(["/opt/my notes", "--new"]);
});
