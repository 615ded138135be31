import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import type { Site } from "../support";
import { useApp } from "./app";
import { setTraps } from "./network-traps";

let site: Site, elsewhere: Site;
const app = useApp(async ({ bridge }) => {
  site = (await bridge.target({}, { label: "Alpha" }, "alpha")).site;
  elsewhere = await bridge.site();
  bridge.file("home/data/window.json", JSON.stringify({ layout: { side: "none" } }));
});
const search = () => app.page.getByRole("searchbox");
const rows = () => app.page.locator(".conversation");
const config = (name: string) => JSON.parse(readFileSync(app.bridge.path("config", `${name}.json`), "utf8"));
const many = process.env.BRIDGE_TEST_LONG ? 10_000 : 1000;

function conversation(number: number, name: string, prompt: string, ...replies: string[]) {
  const created_at = new Date(Date.UTC(2025, 0, 1, number)).toISOString();
  const message = (uuid: string, sender: string, text: string, parent_message_uuid: string) => ({
    uuid,
    sender,
    text,
    created_at,
    parent_message_uuid,
    content: [{ type: "text", text }],
  });
  const chat_messages = [
    message(`${number}-q`, "human", prompt, "00000000-0000-4000-8000-000000000000"),
    ...replies.map((text, version) => message(`${number}-${version}`, "assistant", text, `${number}-q`)),
  ];
  return { uuid: `c-${number}`, name, created_at, updated_at: created_at, chat_messages };
}

test("Jobs and the archive say when they are empty", async () => {
  await app.go("Jobs");
  await expect(app.page.getByText("No jobs yet")).toBeVisible();
  await app.go("Archive");
  await expect(app.page.getByText("The archive is empty")).toBeVisible();
  await app.inspect("archive-empty");
});

test("a dropped export is imported, and a file that isn't one is explained", async () => {
  const rich =
    "The **quadratic** formula:\n\n$$\nx = \\frac{-b \\pm \\sqrt{b^2 - 4ac}}{2a}\n$$\n\n```python\ndef roots(a, b, c):\n    return (-b + (b * b - 4 * a * c) ** 0.5) / (2 * a)\n```\n\n| Sign | Roots |\n| - | - |\n| positive | two |\n| zero | one |";
  const hostile = `<img src=x onerror="window.ran=1"> ![pixel](${elsewhere.url}/pixel.png) [run](javascript:window.ran=1)`;
  const conversations = [
    ...Array.from({ length: many }, (_, number) =>
      conversation(number, `Note ${number}`, `Question ${number}`, "An answer."),
    ),
    conversation(many, "<b>Hostile</b> ../title", "<script>window.ran=1</script>", hostile),
    conversation(
      many + 1,
      "Solving equations",
      "How do I solve a quadratic?",
      "A first try: $5 or **about** $10, if $x > 0$.",
      rich,
    ),
  ];
  await app.drop(app.page.locator(".archive"), "conversations.json", JSON.stringify(conversations));
  await expect(rows().first()).toContainText("Solving equations", { timeout: 60_000 });

  await app.button("Import").click();
  await app.inspect("import");
  await app.dialog.locator("input").setInputFiles(app.bridge.file("notes.json", "not an export"));
  await expect(app.page.getByRole("contentinfo")).toContainText("notes.json");
  await app.button("Dismiss").click();
  await app.go("Archive");
});

test("the list reaches its oldest conversation with few rows in the page", async () => {
  await expect(async () => {
    await app.page.getByRole("group", { name: "Conversations" }).evaluate((list) => list.scrollTo(0, 1e9));
    await expect(rows().last()).toContainText("Note 0", { timeout: 200 });
  }).toPass({ intervals: [0], timeout: 30_000 });
  expect(await rows().count()).toBeLessThan(50);
});

test("search highlights as you type, and the reader shows maths, code, tables and versions", async () => {
  await search().pressSequentially("quadratic");
  await expect(rows()).toHaveCount(1);
  await expect(rows().locator("mark").first()).toHaveText("quadratic");
  await search().press("ArrowDown");
  await app.page.keyboard.press("Enter");
  const reader = app.region("Reader");
  await expect(reader.locator(".katex-display")).toBeVisible();
  await expect(reader.locator(".hljs-keyword").first()).toHaveText("def");
  await expect(reader.getByRole("cell", { name: "positive" })).toBeVisible();
  await app.inspect("archive");
  await app.button("Previous version").click();
  await expect(reader).toContainText("A first try: $5 or about $10, if");
  await expect(reader.locator(".katex")).toHaveCount(1);

  await search().fill("");
  await app.page.getByRole("combobox", { name: "Has" }).selectOption("Images");
  await app.page.getByRole("combobox", { name: "Site" }).selectOption("Alpha");
  await expect(app.page.getByText("Nothing found")).toBeVisible();
  await app.button("Clear the search").click();
});

test("hostile text stays text", async () => {
  await app.button(/<b>Hostile<\/b> \.\.\/title/).click();
  const reader = app.region("Reader");
  await expect(reader).toContainText('<img src=x onerror="window.ran=1">');
  await expect(reader.locator("img, script, a[href^=javascript]")).toHaveCount(0);
  expect(elsewhere.requests).toEqual([]);
});

test("several conversations are exported and deleted, and Jobs shows the export", async () => {
  const box = (title: string) => app.page.getByRole("checkbox", { name: `Select ${title}` });
  await box("Solving equations").click();
  await box(`Note ${many - 1}`).click({ modifiers: ["Shift"] });
  await expect(app.page.getByText("3 selected")).toBeVisible();
  await app.button("Export selected").click();
  await app.inspect("export");
  await app.button("Choose a folder…").click();
  await app.go("Jobs");
  const job = app.page.getByRole("listitem", { name: /export/i }).first();
  await expect(job.locator(".badge")).toHaveText("Done");
  await app.inspect("jobs");
  expect(readdirSync(app.downloads, { recursive: true }).join()).toMatch(/solving-equations/);
  await app.button("Show in folder", job).click();
  await expect.poll(() => app.outside()).toEqual([`folder ${app.downloads}`]);

  await app.go("Archive");
  await app.button("Delete selected").click();
  await app.button("Delete", app.dialog).click();
  await expect(rows().first()).toContainText(`Note ${many - 2}`);
});

test("uploads show as files, and Jobs names what an import skipped without its path", async () => {
  const lease = conversation(many + 2, "A lease", "Read these", "Done.");
  Object.assign(lease.chat_messages[0], {
    attachments: [{ file_name: "terms.txt", extracted_content: "Three months of notice" }],
    files: [{ file_name: "plan.pdf" }],
  });
  const empty = { ...conversation(many + 3, "Unreadable", ""), chat_messages: "none" };
  await app.bridge.ok(["import", app.bridge.file("uploads.json", JSON.stringify([lease, empty]))]);
  await app.go("Jobs");
  await app.page.getByText("Details").first().click();
  await expect(app.page.getByRole("list", { name: "Details" })).toContainText(/Unreadable.* uploads\.json/);
  await app.go("Archive");
  await app.button(/^A lease/).click();
  await expect(app.button(/^plan\.pdf File, not in the archive/)).toBeDisabled();
  await app.button("terms.txt File Preview").click();
  await expect(app.dialog).toContainText("Three months of notice");
  await app.button("Close", app.dialog).click();
});

test("an archived conversation continues in its pane, and its artifact runs in a sandbox", async () => {
  const script = `Promise.allSettled([fetch("${elsewhere.url}/fetch", { mode: "no-cors" }), (async () => parent.control.call)()])
    .then((tries) => { document.body.textContent = tries.map(({ status }) => status).join(); })`;
  const html = `<p>A widget</p><img src="${elsewhere.url}/image"><script>${script}</script>`;
  site.reply(["Here.", { artifact: { title: "Widget", html } }]);
  await app.bridge.ok(["ask", "-t", "alpha", "Make a widget"]);
  await app.bridge.ok(["new", "-t", "alpha"]);
  await rows().filter({ hasText: "Make a widget" }).getByRole("button").click();
  const fromTheSite = elsewhere.requests.length;
  await app.button(/Artifact/, app.region("Reader")).click();
  await expect(app.page.frameLocator("iframe").getByText("A widget")).toBeVisible();
  await app.button("Run its scripts").click();
  await expect(app.page.frameLocator("iframe").locator("body")).toHaveText("rejected,rejected");
  expect(elsewhere.requests).toHaveLength(fromTheSite);
  await app.button("Close", app.dialog).click();

  await app.button("Continue in a pane").click();
  await app.expectInView(site);
  await site.shows("Make a widget");
});

test("nothing gets out of a preview by WebRTC or by a resource hint", async () => {
  const { tcp, udp, name, collect } = await setTraps(app);
  const script = `
    for (const rel of ["preconnect", "prefetch", "dns-prefetch"])
      for (const host of ["${tcp}", "${name}"])
        document.head.append(Object.assign(document.createElement("link"), { rel, href: "http://" + host }));
    const urls = ["turn:${tcp}?transport=tcp", "turns:${tcp}", "turn:${udp}", "stun:${udp}"];
    const peer = new RTCPeerConnection({ iceServers: [{ urls, username: "a", credential: "b" }] });
    peer.onicegatheringstatechange = () => (document.body.textContent = peer.iceGatheringState);
    peer.createDataChannel("out");
    peer.setLocalDescription();`;
  // Only the preview runs it: a script that a site inserts as markup stays inert.
  site.reply([{ artifact: { title: "Caller", html: `<p>A caller</p><script>${script}</script>` } }]);
  await app.bridge.ok(["ask", "-t", "alpha", "Make a caller"]);
  await app.button("Blocks").click();
  await app.page
    .getByRole("listitem", { name: /Caller/ })
    .getByTitle("Preview")
    .click();
  await app.button("Run its scripts").click();
  await expect(app.page.frameLocator("iframe").locator("body")).toHaveText("complete");
  expect(await collect()).toEqual([]);
  await app.button("Close", app.dialog).click();
});

test("a target is edited with errors at the field, and doctor checks it", async () => {
  await app.page.keyboard.press("Control+,");
  await app.button("Run doctor").click();
  await expect(app.page.getByRole("list", { name: "Checks" })).toContainText("Electron");
  await app.inspect("settings");

  await app.button("Alpha", app.page.getByRole("navigation", { name: "Settings" })).click();
  const wait = app.page.getByLabel("Longest wait for a reply");
  await wait.fill("2");
  await app.button("Save").click();
  await expect(wait).toHaveAccessibleDescription(/from 10 to 600/);
  await app.button("Run doctor").click();
  await expect(app.page.getByRole("list", { name: "Checks" })).toContainText("input_box");
  await app.inspect("target");

  await wait.fill("200");
  await app.page.getByLabel("Address").fill(`${site.url}/`);
  await app.page.getByText("Selectors", { exact: true }).first().click();
  await app.page.getByLabel("spinner", { exact: true }).fill("div[");
  await app.button("Save").click();
  await expect(app.page.getByLabel("spinner", { exact: true })).toHaveAccessibleDescription(/not a valid CSS selector/);
  await app.page.getByLabel("spinner", { exact: true }).fill(".one\n.two");
  await app.button("Save").click();
  await expect
    .poll(() => config("alpha"))
    .toMatchObject({
      base_url: `${site.url}/`,
      timeouts: { response_wait: 200 },
      selectors: { spinner: [".one", ".two"] },
    });
  await app.button("Reopen the pane to apply").click();
  await site.shows("Make a widget");
});

test("a second account is added, signed out and removed", async () => {
  await app.go("Add a site");
  await app.inspect("add");
  await app.button("A second account…").click();
  await app.dialog.getByLabel("Site").selectOption("Demo");
  await app.button("Add", app.dialog).click();
  await expect(app.state("Demo work")).toHaveText("Ready");
  expect(config("demo-work")).toMatchObject({ extends: "demo", label: "Demo work" });

  await app.paneMenu("Demo work", "Site settings");
  await app.button("Sign out…").click();
  await app.button("Sign out", app.dialog).click();
  await expect(app.button("Demo work, Not loaded")).toBeVisible();
  await app.button("Remove…").click();
  await app.button("Remove", app.dialog).click();
  await expect(app.button(/^Demo work/)).toHaveCount(0);
  expect(existsSync(app.bridge.path("config", "demo-work.json"))).toBe(false);
});

test("Verify asks first, then shows each ability and the date", async () => {
  await app.bridge.ok(["init", "trial", "--extends", "demo"]);
  const settings = app.page.getByRole("navigation", { name: "Settings" });
  if (!(await settings.isVisible())) await app.button("Settings").click();
  await app.button("trial", settings).click();
  await app.button("Verify…").click();
  await expect(app.dialog).toContainText("up to 4 short prompts");
  await app.button("Send the prompts", app.dialog).click();
  const abilities = app.page.getByRole("list", { name: "Abilities" });
  await expect(abilities.getByText("passed", { exact: true })).toHaveCount(9, { timeout: 60_000 });
  await expect(app.page.getByText(/Latest: verified/)).toBeVisible();
  await abilities.scrollIntoViewIfNeeded();
  await app.inspect("verify");
  await app.button("General", settings).click();
});

test("the menu and the theme switch work", async () => {
  await app.button("Dark").click();
  await expect(app.page.locator("body")).toHaveCSS("background-color", "rgb(17, 18, 20)");
  await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu()!.getMenuItemById("shortcuts")!.click());
  await expect(app.dialog).toContainText("Ctrl+K");
  await app.inspect("shortcuts");
});
