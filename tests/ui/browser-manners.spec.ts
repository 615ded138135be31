import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, type Page } from "@playwright/test";
import { gate, type Site } from "../support";
import { useApp } from "./app";

let site: Site, elsewhere: Site, slow: Site, tab: Page;
const longReply = gate();
const app = useApp(async (app) => {
  site = (await app.bridge.target({ signIn: "popup" }, { label: "Alpha" }, "alpha")).site;
  slow = (await app.bridge.target({}, { label: "Slow" }, "slow")).site;
  elsewhere = await app.bridge.site();
  app.bridge.file(
    "home/data/window.json",
    JSON.stringify({ layout: { open: ["slow", "alpha"], visible: ["alpha"], side: "none" } }),
  );
});
const pane = () => app.region("Alpha");

async function clickLink(attributes: Record<string, string>) {
  await tab.evaluate((attributes) => {
    const link = Object.assign(document.createElement("a"), { id: "link", textContent: "A link", ...attributes });
    link.style.cssText = "position: fixed; top: 0; right: 0; z-index: 9";
    document.getElementById("link")?.remove();
    document.body.append(link);
  }, attributes);
  await tab.locator("#link").click({ noWaitAfter: true });
}

test("a sign-in pop-up shares the pane's profile and knows its opener", async () => {
  slow.reply(["Thinking ", { until: longReply.opened }]);
  await app.button("Slow", app.region("Composer")).click();
  await app.button("Alpha", app.region("Composer")).click();
  await app.send("Take your time");

  await expect(app.state("Alpha")).toHaveText("Sign in");
  await app.inspect("sign-in");
  tab = await app.pageAt(site.url);
  await site.person.signIn();
  await expect(app.state("Alpha")).toHaveText("Ready");
  expect(site.requests).toContain("GET /popup");
});

test("the address field, back, reload and new chat drive the pane", async () => {
  const { url } = site.seed("Fruit", ["An apple?", "An apple and a pear. One more apple."]);
  const address = pane().getByRole("textbox", { name: "Address" });
  await app.pressIn(site, "L");
  await expect(address).toBeFocused();
  await address.fill(url.replace("http://", ""));
  await address.press("Enter");
  await site.shows("a pear");
  await app.button("New chat", pane()).click();
  await expect(address).toHaveValue(`${site.url}/`);
  await app.button("Back", pane()).click();
  await expect(address).toHaveValue(url);
  const reloaded = tab.waitForEvent("load");
  await app.button("Reload", pane()).click();
  await reloaded;
  await site.shows("a pear");
});

test("find in page counts and steps through matches", async () => {
  await app.pressIn(site, "F");
  const field = app.page.getByRole("textbox", { name: "Find in page" });
  await expect(field).toBeFocused();
  await field.fill("apple");
  await expect(pane().locator("output")).toHaveText("1 of 3");
  await field.press("Enter");
  await expect(pane().locator("output")).toHaveText("2 of 3");
  await app.inspect("find");
  await field.press("Escape");
  await expect(field).toBeHidden();
});

test("outside links go to the system browser, and only web addresses do", async () => {
  await clickLink({ href: "app://window/index.html", target: "_blank" });
  await clickLink({ href: `${elsewhere.url}/one`, target: "_blank" });
  await expect.poll(() => app.outside()).toEqual([`browser ${elsewhere.url}/one`]);
  await expect(async () => {
    await tab.evaluate(
      (href) => Object.assign(document.getElementById("link")!, { href, target: "" }),
      `${elsewhere.url}/two`,
    );
    await tab.mouse.click((await tab.evaluate(() => innerWidth)) - 20, 8);
    expect(await app.outside()).toContain(`browser ${elsewhere.url}/two`);
  }).toPass();
  expect(elsewhere.requests).toEqual([]);
  await app.button("Reload", pane()).click();
  await expect(tab.locator("#link")).toBeHidden();
});

test("downloads land in the Downloads folder, never over another file", async () => {
  app.bridge.file("downloads/notes.txt", "mine");
  await clickLink({ href: "data:text/plain,theirs", download: "notes.txt" });
  await expect(app.page.getByText("Downloaded notes (1).txt")).toBeVisible();
  expect(readFileSync(join(app.downloads, "notes (1).txt"), "utf8")).toBe("theirs");
  await app.button("Show in folder").click();
  await expect.poll(() => app.outside()).toContain(`folder ${join(app.downloads, "notes (1).txt")}`);
});

test("the context menu copies and pastes", async () => {
  const choose = (label: string) =>
    app.electron.evaluate(
      ({ Menu }, label) =>
        void (Menu.prototype.popup = function () {
          this.items.find((item) => item.label === label)!.click();
        }),
      label,
    );
  await choose("Copy link address");
  await tab.locator("#link").evaluate((link, href) => Object.assign(link, { href }), `${elsewhere.url}/copied`);
  await tab.locator("#link").click({ button: "right" });
  await expect.poll(() => app.clipboard()).toBe(`${elsewhere.url}/copied`);
  await choose("Paste");
  await tab.locator("[contenteditable]").click({ button: "right" });
  await expect(tab.locator("[contenteditable]")).toHaveText(`${elsewhere.url}/copied`);
});

test("the microphone and camera are denied until the person allows them", async () => {
  const request = (wanted: MediaStreamConstraints) =>
    tab.evaluate(
      (wanted) =>
        navigator.mediaDevices.getUserMedia(wanted).then(
          () => "granted",
          ({ name }) => name,
        ),
      wanted,
    );
  expect(await tab.evaluate(() => Notification.requestPermission())).toBe("denied");

  const camera = request({ video: true });
  await expect(app.dialog).toContainText(`${site.url} wants to use your camera`);
  await app.expectInView();
  await app.inspect("permission");
  await app.button("Deny").click();
  expect(await camera).toBe("NotAllowedError");
  expect(await request({ video: true })).toBe("NotAllowedError");

  const microphone = request({ audio: true });
  await expect(app.dialog).toContainText("microphone");
  await app.button("Allow").click();
  expect(await microphone).toBe("granted");
});

test("a site that can't be reached gets a page that says so, with Retry", async () => {
  await site.close();
  await app.button("Reload", pane()).click();
  await expect(pane()).toContainText("Can't reach 127.0.0.1");
  await app.expectInView();
  await app.inspect("offline");
  await site.online();
  await app.button("Retry", pane()).click();
  await expect(app.state("Alpha")).toHaveText("Ready");
  await app.expectInView(site);
});

test("a long reply that ends out of view gives a notification", async () => {
  const { receivedAt } = await slow.received();
  await expect.poll(() => Date.now() - receivedAt, "the reply to count as long").toBeGreaterThan(10_000);
  longReply.open();
  await expect.poll(() => app.outside()).toContain("notification Slow has replied");
});

test("our page runs no inline script, makes no request, never navigates, and alone may call the app", async () => {
  const tried = await app.page.evaluate(async (url) => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    const fetched = await fetch(url, { mode: "no-cors" }).then(Boolean, () => false);
    return { ran: "ran" in window, fetched, opened: open(url) };
  }, elsewhere.url);
  expect(tried).toEqual({ ran: false, fetched: false, opened: null });
  expect(await tab.evaluate(() => ["control", "require", "process"].filter((name) => name in window))).toEqual([]);

  const outcome = await app.electron.evaluate(async ({ BrowserWindow }, url) => {
    const { webContents: page } = BrowserWindow.getAllWindows().find((window) =>
      window.webContents.getURL().startsWith("app:"),
    )!;
    const attempt = new Promise<Electron.Event>((resolve) => page.once("will-frame-navigate", resolve));
    await page.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    const { defaultPrevented } = await attempt;
    const elsewhere = await page.executeJavaScript(
      `history.replaceState(null, "", "/other"); control.call(1, "panes", {})`,
    );
    return { defaultPrevented, code: elsewhere.failure?.code };
  }, elsewhere.url);
  expect(outcome).toEqual({ defaultPrevented: true, code: "E013" });
  expect(elsewhere.requests).toEqual([]);
  app.faults.length = 0;
});

test("a page load leaves none of our worlds behind for the next to make again", async () => {
  const worlds = async () => {
    await app.bridge.ok(["goto", "-t", "alpha", site.url]);
    const session = await tab.context().newCDPSession(tab);
    const names: string[] = [];
    session.on("Runtime.executionContextCreated", ({ context }) => names.push(context.name));
    await session.send("Runtime.enable");
    await session.detach();
    return names.filter((name) => name === "ai-cli-bridge").length;
  };
  const first = await worlds();
  expect(first).toBeGreaterThan(0);
  expect([await worlds(), await worlds()]).toEqual([first, first]);
});
