import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { gate, until, type Site } from "../support";
import { browserOf, browserPath, useBrowser } from "../support/browser";
import { useApp } from "./app";

let site: Site;
const app = useApp(async ({ bridge }) => {
  useBrowser(bridge);
  site = (await bridge.target({}, { label: "Alpha" }, "alpha")).site;
  bridge.file(
    "home/data/window.json",
    JSON.stringify({ layout: { open: ["alpha"], visible: ["alpha"], side: "none" } }),
  );
});
const config = (name: string) => JSON.parse(readFileSync(app.bridge.path("config", `${name}.json`), "utf8"));
const job = (name: RegExp) => app.page.getByRole("listitem", { name }).first();

test("an approval is asked clear of the panes, and Escape denies it", async () => {
  await expect(app.state("Alpha")).toHaveText("Ready");
  const asking = app.bridge.start([
    "--mode",
    "safe",
    "ask",
    "-t",
    "alpha",
    "Read it",
    "--attach",
    app.bridge.file("a.txt", "a"),
  ]);
  await expect(app.dialog).toContainText("a.txt");
  await expect(app.button("Deny")).toBeFocused();
  await expect(app.button("Allow for this connection")).toBeEnabled();
  await app.expectInView();
  await app.inspect("approval");
  await app.page.keyboard.press("Escape");
  expect((await asking.done).stderr).toContain("E013");
  expect(site.prompts).toEqual([]);
});

test("sync fills the archive from the site's sidebar", async () => {
  site.seed("An earlier chat", ["Hello", "Hello there"]);
  await app.go("Archive");
  await app.button("Sync").click();
  await app.button("Sync", app.dialog).click();
  await expect(job(/sync/i).locator(".badge")).toHaveText("Done");
  await app.go("Archive");
  await expect(app.page.locator(".conversation")).toContainText("An earlier chat");
});

test("a batch starts under Jobs, shows its progress and can be cancelled", async () => {
  site.reply("First", ["Second ", { until: gate().opened }]);
  await app.go("Jobs");
  await app.button("Run a batch").click();
  await app.dialog.getByLabel("Prompts").setInputFiles(app.bridge.file("rows.csv", "title\none\ntwo\nthree\n"));
  await app.dialog.getByLabel("Alpha").check();
  await app.button(/and start/).click();
  await expect(app.dialog.getByRole("alert")).toContainText("prompt");
  await app.inspect("batch");
  await app.dialog.getByLabel("Template").fill("Say {{title}}");
  await app.button(/and start/).click();

  await expect(job(/rows\.csv/)).toContainText("1 of 3");
  await app.inspect("jobs-running");
  await app.button("Cancel", job(/rows\.csv/)).click();
  await expect(job(/rows\.csv/).locator(".badge")).toHaveText("Cancelled");
  expect(site.prompts).not.toContain("Say three");
});

test("Record saves what the person does as a flow, and Teach can be cancelled", async () => {
  await app.go("Chat");
  const tab = await app.pageAt(site.url);
  await app.paneMenu("Alpha", "Record a flow");
  await app.expectInView(site);
  await app.inspect("record");
  await tab.locator("[contenteditable]").click();
  await tab.keyboard.type("By hand");
  await tab.keyboard.press("Enter");
  await expect(tab.getByText("You said: By hand")).toBeVisible();
  await app.button("Stop and save").click();
  await expect(app.page.getByText(/Saved .* in alpha-flow\.yaml/)).toBeVisible();
  expect(readFileSync(join(app.downloads, "alpha-flow.yaml"), "utf8")).toContain("By hand");

  await app.paneMenu("Alpha", "Teach this site");
  await app.inspect("teach");
  await app.button("Cancel", app.region("Alpha")).click();
  await expect(app.page.getByText("Teaching")).toBeHidden();
  await expect(app.page.getByRole("contentinfo").locator(".problem")).toBeHidden();
  await app.paneMenu("Alpha", "Close pane");
});

test("any site is added by its address, and answers", async () => {
  const unknown = await app.bridge.site();
  await app.go("Add a site");
  await app.button("Any other site…").click();
  await app.dialog.getByLabel("Address").fill(unknown.url);
  await app.dialog.getByLabel("Name").fill("My Site");
  await app.button("Add", app.dialog).click();
  await expect(app.state("My Site")).toHaveText("Ready");
  await app.send("Hello");
  await unknown.shows("You said: Hello");
  await expect(app.button("Stop")).toBeHidden();
  await app.paneMenu("My Site", "Close pane");
});

test("a fallback is announced on the pane, and Repair ends it", async () => {
  app.bridge.configure("alpha", site.config({ label: "Alpha", selectors: { input_box: ".gone" } }));
  await app.bridge.ok(["ask", "-t", "alpha", "Still there?"]);
  await app.button("Repair", app.region("Alpha")).click();
  await expect(app.page.getByText("Repaired 1 selector of Alpha")).toBeVisible();
  await expect(app.button("Repair")).toBeHidden();
  await app.paneMenu("Alpha", "Close pane");
});

test("Teach takes four clicks on the page, and the pane then answers with what it learned", async () => {
  const { site: taught } = await app.bridge.target({}, { label: "Taught" }, "taught");
  await app.bridge.ok(["ask", "-t", "taught", "An example"]);
  const tab = await app.pageAt(taught.url);
  await app.paneMenu("Taught", "Teach this site");
  await expect.poll(() => app.keyboardAt()).toBe(taught.url);
  await tab.locator("html > div").waitFor({ state: "attached" });
  // The lesson's glass lies over the page, so each click has to be forced.
  for (const part of [".prompt", ".send", ".as-typed", ".prose"]) await tab.locator(part).click({ force: true });
  await tab.keyboard.press("Enter");
  await expect(app.page.getByText("Saved what you taught about Taught")).toBeVisible();
  expect(config("taught").selectors.input_box[0]).toBe('[data-testid="prompt"]');

  await app.send("And now?");
  await taught.shows("You said: And now?");
  await expect(app.button("Stop")).toBeHidden();
  expect(taught.prompts).toEqual(["An example", "And now?"]);
  await app.paneMenu("Taught", "Close pane");
});

test.describe("signing in with the person's browser", () => {
  test.skip(!browserPath, "No Chrome or Chromium is installed");
  let strict: Site;

  test("is offered by a pane that is signed out, which keeps its place after Cancel", async () => {
    strict = (await app.bridge.target({ signIn: "form" }, { label: "Strict" }, "strict")).site;
    await app.go("Jobs");
    await app.go(/^Strict/);
    await app.send("Over here");
    await expect(app.page.getByRole("alert")).toContainText(/^Strict is signed out.*with your browser/);
    await app.button("Sign in with your browser").click();
    await expect(app.region("Strict")).toContainText("Waiting for your browser");
    await app.inspect("browser-sign-in");
    await app.button("Cancel", app.region("Strict")).click();
    await expect(app.state("Strict")).toHaveText("Sign in");
  });

  test("moves the site there, and its pane shows the transcript", async () => {
    await app.button("Sign in with your browser").click();
    const browser = () => until(() => browserOf(app.bridge, "strict"), "the browser");
    await browser();
    await strict.person.signIn();
    await until(async () => (await strict.person.sees().catch(() => undefined))?.draft === "", "the chat");
    process.kill((await browser()).pid, "SIGINT");
    await expect(app.state("Strict")).toHaveText("Ready", { timeout: 60_000 });
    expect(config("strict").host).toBe("browser");

    await app.button("Retry").click();
    await expect(app.region("Strict").getByRole("log")).toContainText("You said: Over here");
    await app.inspect("transcript");
    await app.button("Show the browser").click();
  });
});
