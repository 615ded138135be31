import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { gate, type Site } from "../support";
import { useApp } from "./app";

let alpha: Site, beta: Site, gamma: Site;
const app = useApp(async ({ bridge }) => {
  alpha = (await bridge.target({}, { label: "Alpha" }, "alpha")).site;
  beta = (await bridge.target({}, { label: "Beta" }, "beta")).site;
  gamma = (await bridge.target({}, { label: "Gamma" }, "gamma")).site;
});
const reply = (label: string) => app.page.getByRole("article", { name: `Reply from ${label}` });

test("a first run has the demo ready beside its explanation", async () => {
  await expect(app.state("Demo")).toHaveText("Ready");
  await expect(app.button("Add Claude")).toBeVisible();
  await app.inspect("welcome");
  await app.button("Try the demo").click();
  await expect(app.state("Demo")).toHaveText(/Replying \d+ s/);
});

test("Blocks lists the reply live, and previews, copies and saves its parts", async () => {
  await app.button("Blocks").click();
  const row = (name: RegExp) => app.page.getByRole("listitem", { name });
  await expect(row(/sunset/)).toBeVisible();
  await expect(app.state("Demo")).toHaveText("Ready");
  await app.inspect("blocks");

  await app.button("Copy", row(/Code: python/)).click();
  await expect.poll(() => app.clipboard()).toMatch(/^def fibonacci/);
  await app.button("Save", row(/Code: python/)).click();
  await expect(app.page.getByText("Saved code.py")).toBeVisible();
  expect(readFileSync(join(app.downloads, "code.py"), "utf8")).toContain("yield a");

  const demo = await app.pageAt("builtin://demo");
  await app.button("Jump to it", row(/You/)).click();
  await expect(demo.locator(".turn.user")).toBeInViewport();

  await row(/Getting started/)
    .getByTitle("Preview")
    .click();
  await expect(app.page.frameLocator("iframe").getByText("Search the archive")).toBeVisible();
  await app.inspect("preview");
  await app.button("Close", app.dialog).click();

  await app.button("Save all").click();
  await expect.poll(() => readdirSync(app.downloads, { recursive: true }).join()).toMatch(/\.png/);
  await app.button("Close Blocks").click();
  await app.paneMenu("Demo", "Close pane");
  await expect(app.page.getByText("No pane is open")).toBeVisible();
  await app.inspect("no-panes");
});

test("panes sit side by side, and can be resized and reordered", async () => {
  await app.go(/^Alpha/);
  await app.go(/^Beta/);
  await app.expectInView(alpha, beta);
  const slot = (await app.region("Alpha").locator(".pane-slot").boundingBox())!;
  const [before] = await app.views();
  for (const side of ["x", "y", "width", "height"] as const)
    expect(Math.abs(before[side] - slot[side])).toBeLessThan(1.5);

  await app.page.getByRole("separator", { name: "Resize Beta" }).press("ArrowRight");
  await expect.poll(async () => (await app.views())[0].width).toBeGreaterThan(before.width + 20);
  await app.region("Beta").locator(".pane-title").dragTo(app.region("Alpha").locator(".pane-slot"));
  await app.expectInView(beta, alpha);
  await app.paneMenu("Beta", "Move right");
  await app.expectInView(alpha, beta);
});

test("one prompt goes to both with its files, and Compare sets the replies side by side", async () => {
  alpha.reply("It grows as $x^2$.\n\n| a | b |\n| - | - |\n| 1 | 2 |");
  beta.reply("Use a loop:\n\n```js\nfor (const n of list) total += n;\n```");
  const picking = app.page.waitForEvent("filechooser");
  await app.button("Attach files").click();
  await (await picking).setFiles(app.bridge.file("picked.txt", "one"));
  await app.drop(app.region("Composer"), "dropped.txt", "two");
  await app.prompt.evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File(["three"], "pasted.txt"));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(app.page.getByRole("list", { name: "Attachments" }).getByRole("listitem")).toHaveCount(3);
  await app.inspect("chat");
  await app.send("Add these up");
  await app.button("Compare").click();

  await expect(reply("Alpha").getByRole("table")).toBeVisible();
  await expect(reply("Alpha").locator(".katex")).toHaveCount(1);
  await expect(reply("Beta").locator(".hljs-keyword").first()).toHaveText("for");
  for (const label of ["Alpha", "Beta"]) await expect(reply(label).locator("header")).toContainText(/\d\.\d s/);
  for (const { log } of [alpha, beta]) {
    expect(log.map(({ text }) => text)).toEqual(["Add these up"]);
    expect(log[0].attachments.map(({ bytes }) => String(bytes)).sort()).toEqual(["one", "three", "two"]);
  }
  await app.inspect("compare");

  await app.button("Copy reply", reply("Beta")).click();
  await expect.poll(() => app.clipboard()).toContain("```js");
  await app.button("Second opinion", reply("Beta")).click();
  await app.page.getByRole("menuitem", { name: /Ask Alpha/ }).click();
  expect((await alpha.received(2)).text).toMatch(/Add these up.*total \+= n/s);
  await expect(app.button("Stop")).toBeHidden();
  await app.button("Back to the panes").click();
});

test("the up arrow brings back earlier prompts, and the down arrow the draft", async () => {
  await app.prompt.fill("draft");
  await app.prompt.press("Home");
  await app.prompt.press("ArrowUp");
  await expect(app.prompt).toHaveValue("Add these up");
  await app.prompt.press("ArrowDown");
  await expect(app.prompt).toHaveValue("draft");
});

test("a pane that fails doesn't hold the other, and is retried alone", async () => {
  beta.reply({ refuse: "You have hit your limit." });
  await app.send("Again");
  const failure = app.region("Composer").getByRole("alert");
  await expect(failure).toContainText("You have hit your limit.");
  await expect(app.state("Beta")).toHaveText("Limit reached");
  await alpha.shows("You said: Again");
  await app.inspect("failure");

  await beta.person.dismissBanner();
  await expect(app.state("Beta")).toHaveText("Ready");
  await app.button(/Retry|Send again/, failure).click();
  await beta.shows("You said: Again");
  expect(alpha.prompts.filter((prompt) => prompt === "Again")).toHaveLength(1);
  await expect(app.button("Stop")).toBeHidden();
});

test("a dialog has the panes step aside while a reply goes on, and Stop ends it", async () => {
  const hold = gate();
  alpha.reply(["Before ", { until: hold.opened }, "and after ", { until: gate().opened }]);
  await app.button("Beta", app.region("Composer")).click();
  await app.send("Only you");
  await alpha.shows("Before");

  await app.pressIn(alpha, "K");
  await expect(app.page.getByRole("combobox")).toBeFocused();
  await app.expectInView();
  hold.open();
  await alpha.shows("and after");
  await app.inspect("palette");
  await app.page.keyboard.type("stop all");
  await app.page.keyboard.press("Enter");
  await app.expectInView(alpha, beta);
  await expect(app.state("Alpha")).toHaveText("Ready");
  expect(alpha.log.at(-1)?.state).toBe("stopped");
  expect(beta.prompts).not.toContain("Only you");
});

test("a dialog hands the keyboard back to the site that had it", async () => {
  await app.prompt.press("F6");
  const sites = [alpha, beta];
  await expect.poll(async () => sites.map(({ url }) => url).includes((await app.keyboardAt()) ?? "")).toBe(true);
  const origin = await app.keyboardAt();
  await app.pressIn(
    sites.find(({ url }) => url === origin)!,
    "K",
  );
  await app.expectInView();
  await app.page.keyboard.press("Escape");
  await expect.poll(() => app.keyboardAt()).toBe(origin);
});

test("what a command does shows live, and leaves the keyboard where it is", async () => {
  await app.pressIn(alpha, "J");
  await app.bridge.ok(["ask", "-t", "gamma", "From a shell"]);
  await app.expectInView(alpha, beta, gamma);
  await expect(app.prompt).toBeFocused();
  await app.button("Compare").click();
  await expect(reply("Gamma")).toContainText("You said: From a shell");
  await app.button("Compare").click();
});

test("where Blocks would squeeze the panes, only the focused one shows", async () => {
  const window = await app.electron.browserWindow(app.page);
  const bounds = await window.evaluate((window) => window.getBounds());
  await app.go(/^Gamma/);
  await window.evaluate((window) => window.setSize(900, 600));
  await app.button("Blocks").click();
  await app.expectInView(gamma);
  await expect(app.page.getByText("Alpha and Beta are hidden")).toBeVisible();
  await app.button("Close Blocks").click();
  await app.expectInView(alpha, beta, gamma);
  await window.evaluate((window, bounds) => window.setBounds(bounds), bounds);
  await app.paneMenu("Gamma", "Hide, and keep it open");
  await app.expectInView(alpha, beta);
});

test("closing the window asks first while work is running", async () => {
  const hold = gate();
  alpha.reply(["Working ", { until: hold.opened }]);
  await app.send("Slowly");
  await alpha.shows("Working");
  await (await app.electron.browserWindow(app.page)).evaluate((window) => window.close());
  await expect(app.dialog).toContainText("Quit while work is running?");
  await app.inspect("quit");
  await app.button("Keep working").click();
  hold.open();
  await expect(app.button("Stop")).toBeHidden();
});

test("the layout and conversations come back after a restart, and a hidden pane loads when needed", async () => {
  await app.button("Zoom in", app.region("Beta")).click();
  await expect.poll(async () => (await app.views())[1]?.zoom).toBeCloseTo(1.1);
  const before = await app.views();
  const closed = app.electron.waitForEvent("close");
  await (await app.electron.browserWindow(app.page)).evaluate((window) => void setTimeout(() => window.close()));
  await closed;

  gamma.requests.length = 0;
  await app.launch();
  await expect.poll(() => app.views()).toEqual(before);
  await alpha.shows("Working");
  expect(gamma.requests).toEqual([]);
  await app.go("Gamma, Not loaded");
  await gamma.shows("From a shell");
});

test("when a command starts the app, remembered panes wait for the person", async () => {
  await app.quit();
  await app.launch("--background");
  await expect(app.region("Alpha")).toContainText("Alpha is not loaded yet");
  expect((await app.bridge.run(["status"])).stderr).toContain("No session");
  await app.prompt.click();
  await expect(app.state("Alpha")).toHaveText("Ready");
});
