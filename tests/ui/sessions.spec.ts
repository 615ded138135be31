import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { gate, type Site } from "../support";
import { useApp } from "./app";

let alpha: Site, beta: Site;
const app = useApp(async ({ bridge }) => {
  alpha = (await bridge.target({ models: ["Swift", "Deep"], uploads: { alone: true } }, { label: "Alpha" }, "alpha"))
    .site;
  beta = (await bridge.target({ uploads: { alone: true } }, { label: "Beta" }, "beta")).site;
  const layout = { open: ["alpha", "beta"], visible: ["alpha", "beta"], side: "none" };
  bridge.configure("secret", beta.config({ label: "Secret", history: false }));
  bridge.file("home/data/window.json", JSON.stringify({ layout }));
});

const morning = gate();
const rounds = () => app.region("Compare").locator(".round");
const reply = (label: string, round = rounds().last()) => round.getByRole("article", { name: `Reply from ${label}` });
const session = (title: string) => app.button(title, app.page.getByRole("list", { name: "Sessions" }));
const failures = () => app.region("Composer").getByRole("alert");
const title = () => app.page.getByRole("heading", { level: 1 });
const idle = () => expect(app.button("Stop")).toBeHidden();
const choose = (item: string | RegExp) => app.page.getByRole("menuitem", { name: item }).click();

/** The prompts of the conversation on the site that has this one. */
function conversationWith(site: Site, prompt: string) {
  const all = site.conversations.map(({ turns }) =>
    turns.filter(({ role }) => role === "user").map(({ text }) => text),
  );
  return all.find((prompts) => prompts.includes(prompt));
}

async function ask(prompt: string, ...sites: Site[]) {
  await app.send(prompt);
  for (const site of sites) await expect.poll(() => site.prompts).toContain(prompt);
  await idle();
}

async function restart() {
  await app.quit();
  await app.launch();
}

test("a first prompt begins a session, whose replies stream side by side with their models", async () => {
  await expect(app.prompt).toBeFocused();
  await app.button("Model for Alpha").click();
  await app.page.getByRole("menuitemradio", { name: "Deep" }).click();
  const hold = gate();
  const table = { artifact: { title: "Figures", html: "<p>Up by three</p>" } };
  alpha.reply(["Revenue rose ", { until: hold.opened }, "3% this quarter.", table]);
  beta.reply(["Revenue fell 3% this quarter.", { image: "/image.png" }]);
  await app.send("Summarise the report");
  await app.button("Compare").click();
  await expect(reply("Alpha")).toContainText("Revenue rose");
  await expect(session("Summarise the report, replying")).toBeVisible();
  hold.open();
  await expect(reply("Alpha").locator("header")).toContainText(/Deep\d+\.\d s/);
  await expect(reply("Alpha")).toContainText("Figures");
  await expect(reply("Beta").locator("img")).toBeVisible();
  expect(alpha.log[0].model).toBe("Deep");
  await idle();
});

test("a reply is marked best, copied and passed on with its artifact, and told apart from another", async () => {
  const first = rounds().first();
  await app.button("Best reply", reply("Beta")).click();
  await expect(app.button("Best reply", reply("Beta"))).toHaveAttribute("aria-pressed", "true");
  await app.button("Best reply", reply("Alpha")).click();
  await expect(app.button("Best reply", reply("Beta"))).toHaveAttribute("aria-pressed", "false");
  await app.button("Copy reply", reply("Alpha")).click();
  await expect.poll(() => app.clipboard()).toMatch(/Revenue rose.*Figures.*Up by three/s);

  await app.button("Differences").click();
  await expect(app.dialog.locator("del").first()).toHaveText("rose");
  await expect(app.dialog.locator("ins").first()).toHaveText("fell");
  await app.inspect("differences");
  await app.page.keyboard.press("Escape");

  beta.reply("It did not rise.");
  await app.button("Second opinion", reply("Alpha")).click();
  await choose(/Ask Beta/);
  await expect(rounds().last()).toContainText(/Second opinion on Alpha.*It did not rise/s);
  expect(beta.prompts[1]).toMatch(/Summarise the report.*Revenue rose.*Up by three/s);

  alpha.reply("It moved by 3%.");
  await app.button("Merge", first).click();
  await choose(/Ask Alpha/);
  await expect(rounds().last()).toContainText(/Merge of Alpha and Beta.*It moved by 3%/s);
  expect(alpha.prompts[1]).toMatch(/Revenue rose.*Revenue fell/s);
  await expect(reply("Beta", first)).toContainText("Revenue fell");
  await idle();
});

test("a question typed in a pane is its own round, and Escape and Ctrl+F work in Compare", async () => {
  await app.prompt.press("Escape");
  await app.expectInView(alpha, beta);
  await beta.person.type("And the revenue in Peru?");
  await beta.person.send();
  await beta.shows("You said: And the revenue");
  await app.button("Compare").click();
  await expect(rounds()).toHaveCount(4);
  await expect(rounds().last()).toContainText(/Typed in Beta.*And the revenue in Peru\?.*You said/s);
  await idle();

  await app.page.keyboard.press("Control+f");
  await app.page.getByRole("textbox", { name: "Find in this session" }).fill("revenue FELL");
  await expect(app.page.getByRole("search")).toContainText("2 of 2");
  await app.page.keyboard.press("Enter");
  await expect(app.page.getByRole("search")).toContainText("1 of 2");
  await expect(reply("Beta", rounds().first())).toBeInViewport();
  expect(await app.page.evaluate(() => [...CSS.highlights.get("current-match")!].map(String))).toEqual([
    "Revenue fell",
  ]);
  await app.inspect("session");
  await app.page.keyboard.press("Escape");
  await expect(app.page.getByRole("search")).toBeHidden();
  await app.page.keyboard.press("Escape");
  await expect(app.region("Compare")).toBeHidden();
});

test("a file that is too big is refused with the draft kept, and a file can go without text", async () => {
  await app.prompt.fill("Keep me");
  const picking = app.page.waitForEvent("filechooser");
  await app.button("Attach files").click();
  await (await picking).setFiles([app.bridge.file("big.txt", "x".repeat(10 * 2 ** 20)), app.bridge.file("a.txt", "A")]);
  await expect(failures()).toContainText("big.txt was not attached");
  await expect(app.page.getByRole("list", { name: "Attachments" })).toHaveText("a.txt");
  await expect(app.prompt).toHaveValue("Keep me");
  alpha.reply("Got the file.");
  await ask("", alpha, beta);
  expect(alpha.log.at(-1)?.attachments.map(({ name }) => name)).toEqual(["a.txt"]);
  await expect(failures()).toHaveCount(0);
});

test("failures, rounds, the draft and earlier prompts survive later prompts and a restart", async () => {
  alpha.reply({ refuse: "You have hit your limit." });
  beta.reply(["Half ", { cut: "The server failed." }]);
  await app.drop(app.region("Composer"), "costs.txt", "pasted costs");
  await expect(app.page.getByRole("list", { name: "Attachments" })).toBeVisible();
  await ask("What about costs?", alpha, beta);
  await expect(failures()).toHaveCount(2);
  await expect(app.state("Beta")).not.toHaveText("Limit reached");
  await ask("And staff?", alpha, beta);
  await app.drop(app.region("Composer"), "draft.txt", "pasted draft");
  await expect(app.page.getByRole("list", { name: "Attachments" })).toBeVisible();
  await app.prompt.fill("Half a thought");

  await restart();
  await expect(app.prompt).toBeFocused();
  await app.page.keyboard.type(" more");
  await expect(app.prompt).toHaveValue("Half a thought more");
  await expect(app.page.getByRole("list", { name: "Attachments" })).toHaveText("draft.txt");
  await expect(app.button("Model for Alpha: Deep")).toBeVisible();
  await expect(failures()).toHaveCount(2);
  await app.inspect("retries");
  await app.prompt.press("Home");
  await app.prompt.press("ArrowUp");
  await expect(app.prompt).toHaveValue("And staff?");
});

test("a retry goes to its own site and conversation, once, wherever the pane is", async () => {
  await expect(app.state("Alpha")).toHaveText("Ready");
  await app.button("New chat", app.region("Alpha")).click();
  await expect(app.region("Alpha").getByRole("textbox", { name: "Address" })).toHaveValue(`${alpha.url}/`);
  const [toAlpha, toBeta] = [alpha.log.length, beta.log.length];
  await app.button(/Retry|Send again/, failures().first()).dblclick({ delay: 100 });
  await alpha.shows("You said: What about costs?");
  await idle();
  expect([alpha.log.length, beta.log.length]).toEqual([toAlpha + 1, toBeta]);
  expect(String(alpha.log.at(-1)?.attachments[0].bytes)).toBe("pasted costs");
  expect(conversationWith(alpha, "What about costs?")).toContain("Summarise the report");
  await app.button("Dismiss", failures()).click();
  await expect(failures()).toHaveCount(0);

  await app.button("Compare").click();
  await expect(rounds()).toHaveCount(7);
  await expect(reply("Alpha", rounds().nth(5))).toContainText("You said: What about costs?");
  await expect(reply("Beta", rounds().nth(5)).locator("header")).toContainText("Partial");
  await app.inspect("session-failures");
  await rounds().first().scrollIntoViewIfNeeded();
  await expect(app.button("Best reply", reply("Alpha", rounds().first()))).toHaveAttribute("aria-pressed", "true");
  await app.button("Back to the panes").click();
});

test("New chat starts afresh on every ticked site, and a prompt that Stop held back says so", async () => {
  await app.page.keyboard.press("Control+n");
  await expect(title()).toHaveText("New chat");
  for (const site of [alpha, beta]) site.reply(["Slowly ", { until: gate().opened }]);
  await app.send("Plan a trip");
  for (const site of [alpha, beta]) await site.shows("Slowly");
  for (const site of [alpha, beta]) expect(conversationWith(site, "Plan a trip")).toEqual(["Plan a trip"]);
  expect(String(beta.log.at(-1)?.attachments[0].bytes)).toBe("pasted draft");

  await app.paneMenu("Beta", "Close pane");
  await expect(app.dialog).toContainText("Close Beta while it is replying?");
  await app.button("Cancel", app.dialog).click();
  await app.send("Queued behind it");
  await app.button("Stop").click();
  await expect(failures()).toHaveText([/Stop kept this prompt/, /Stop kept this prompt/]);
  await idle();
  expect([...alpha.prompts, ...beta.prompts]).not.toContain("Queued behind it");
});

test("a script's session shows live, and is continued from the window and the script in turn", async () => {
  const hold = gate();
  alpha.reply(["Reviewing ", { until: hold.opened }, "done."]);
  const asking = app.bridge.start(["ask", "--session", "review", "-t", "alpha", "Review this"]);
  await session("review, replying").click();
  await expect(reply("Alpha")).toContainText("Reviewing");
  hold.open();
  await asking.done;
  await ask("From the window", alpha);
  await expect(reply("Alpha")).toContainText("You said: From the window");
  await app.bridge.ok(["ask", "--session", "review", "From the script"]);
  await ask("And back", alpha);
  await expect(rounds()).toHaveCount(4);
  await alpha.shows("You said: From the script");
  expect(conversationWith(alpha, "Review this")).toEqual([
    "Review this",
    "From the window",
    "From the script",
    "And back",
  ]);
  expect(beta.prompts).not.toContain("From the window");
});

test("a session is renamed, exported, continued and deleted", async () => {
  await app.button("Actions for Summarise the report").click();
  await choose("Rename…");
  await app.page.getByLabel("Title").fill("Quarterly report");
  await app.page.keyboard.press("Enter");
  await session("Quarterly report").click();
  await app.button("Session actions").click();
  await choose("Export…");
  await expect(app.page.getByText("Saved Quarterly report.md")).toBeVisible();
  expect(readFileSync(join(app.downloads, "Quarterly report.md"), "utf8")).toMatch(
    /^# Quarterly report.*### Alpha · Deep · best reply.*Up by three.*\(data:image\/png.*## Second opinion on Alpha.*And staff/s,
  );

  await app.button("Continue in the panes").click();
  for (const site of [alpha, beta]) await site.shows("You said: And staff?");
  await app.button("Session actions").click();
  await choose("Delete…");
  await app.button("Delete", app.dialog).click();
  await expect(title()).toHaveText("New chat");
  await expect(app.page.getByRole("list", { name: "Sessions" }).getByRole("listitem")).toHaveText([
    "review",
    "Plan a trip",
  ]);
});

test("a file alone can also begin a chat", async () => {
  await app.page.keyboard.press("Control+n");
  await app.drop(app.region("Composer"), "alone.txt", "by itself");
  for (const site of [alpha, beta]) site.reply("Read it.");
  await app.button("Send").click();
  await app.button("Compare").click();
  await expect(rounds()).toContainText([/alone\.txt.*\d\.\d s.*Read it.*\d\.\d s.*Read it/s]);
  await expect(app.region("Compare").getByRole("alert")).toHaveCount(0);
  await app.button("Back to the panes").click();
});

test("a long session shows its earlier rounds on request, and the view stays on the round that was first", async () => {
  await app.page.keyboard.press("Control+n");
  await app.button("Beta", app.region("Composer")).click();
  alpha.reply(["Slowly ", { until: gate().opened }]);
  await app.send("Round 1");
  await alpha.shows("Slowly");
  for (let round = 2; round <= 25; round++) await app.send(`Round ${round}`);
  await app.button("Stop").click();
  await expect(failures()).toHaveCount(24);
  await app.button("Compare").click();
  await expect(rounds()).toHaveCount(20);
  await app.region("Compare").getByRole("group", { name: "Rounds" }).press("Home");
  await expect(app.button("Show earlier rounds")).toBeInViewport({ ratio: 1 });
  await app.button("Show earlier rounds").click();
  await expect(rounds()).toHaveCount(25);
  await expect(rounds().first()).toContainText("Round 1");
  await expect(rounds().nth(5).getByText("Round 6")).toBeInViewport();
  await expect(app.button("Show earlier rounds")).toBeHidden();
});

test("a prompt that was not sent can go in a new conversation, where the session then goes on", async () => {
  await rounds().last().scrollIntoViewIfNeeded();
  await app.button("Other ways to send it", reply("Alpha")).click();
  await choose("Send it in a new conversation");
  await expect(reply("Alpha")).toContainText("You said: Round 25");
  await idle();
  await ask("Round 26", alpha);
  expect(conversationWith(alpha, "Round 25")).toEqual(["Round 25", "Round 26"]);
  expect(conversationWith(alpha, "Round 1")).toEqual(["Round 1"]);
  await app.button("Back to the panes").click();
});

test("a site that keeps no history leaves no text on disk, and quitting in mid-reply keeps the conversation", async () => {
  await app.page.keyboard.press("Control+n");
  alpha.reply(["Still going ", { until: morning.opened }, "at dawn."]);
  await app.send("Take all night");
  await alpha.shows("Still going");

  await app.go(/^Secret/);
  await expect(app.state("Secret")).toHaveText("Ready");
  await app.button("Alpha", app.region("Composer")).click();
  await app.send("xylophone sent");
  await app.button("Compare").click();
  await expect(reply("Secret").locator("header")).toContainText(/\d\.\d s/);
  await app.prompt.fill("xylophone drafted");
  await app.quit();
  expect((await app.bridge.shell(`grep -rla xylophone "$AI_CLI_BRIDGE_HOME/data"/*.* || true`)).stdout).toBe("");

  app.language = "fr";
  await app.launch();
  await expect(app.region("Comparer")).toContainText("Cette réponse n’a pas été conservée");
  await expect(app.button("Chercher la réponse")).toBeVisible();
  await app.inspect("session-fr");
  await app.button("Revenir aux volets").click();
  await alpha.shows("Take all night");
  await app.inspect("panes-fr");
});

test("a reply that the quit cut off is looked for on the site, and nothing is sent again", async () => {
  morning.open();
  await app.button("Chercher la réponse").click();
  await app.button("Comparer").click();
  const found = app.page.getByRole("article", { name: "Réponse de Alpha" });
  await expect(found).toContainText("Still going at dawn.");
  await expect(found.getByRole("alert")).toHaveCount(0);
  expect(alpha.prompts.filter((prompt) => prompt === "Take all night")).toHaveLength(1);
});
