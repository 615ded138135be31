import { rmSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { useApp } from "./app";

const app = useApp(async ({ bridge }) => {
  await bridge.target({}, { label: "Alpha" }, "alpha");
  bridge.file("home/data/history.db", "not a database ".repeat(500));
  await bridge.ok(["history", "list"]);
});
const notice = () => app.page.locator(".archive-notice");

test("damage that a command found while the app was closed is told in the window", async () => {
  await expect(notice()).toContainText("The archive was damaged. 0 conversations were recovered.");
  await app.inspect("archive-damaged");
  await app.button("Show the damaged file").click();
  await expect.poll(() => app.outside()).toContainEqual(expect.stringMatching(/^folder .*history\.db\.damaged-/));
  await app.button("Dismiss", notice()).click();
  await expect(notice()).toBeHidden();
});

test("a database that is removed under the app is noticed, and later replies are kept", async () => {
  const { bridge } = app;
  await bridge.ok(["ask", "-t", "alpha", "Before"]);
  for (const suffix of ["", "-wal", "-shm"]) rmSync(bridge.path("data", `history.db${suffix}`), { force: true });
  await bridge.ok(["ask", "-t", "alpha", "--new", "Afterwards"]);
  await expect(notice()).toContainText("The archive was removed while the app was running");

  const { stderr } = await bridge.run(["backup", "chats.zip"]);
  expect(stderr).toMatch(/was removed while it was in use[^]*Backed up/);
  await app.quit();
  expect(await bridge.json(["history", "search", "Afterwards"])).toHaveLength(1);
  await app.launch();
});
