import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { browserSwitches } from "../../src/main/panes/browser/browser-command";
import { findBrowser } from "../../src/main/panes/browser/find-browser";
import { Bridge, gate, isAlive, pixel, until, type Target } from "../support";
import { browserOf, browserPath, useBrowser } from "../support/browser";
import { desktopApp } from "../support/desktop-app";
import { expectFailure } from "../support/expect-failure";

function newBridge() {
  const bridge = new Bridge();
  useBrowser(bridge);
  afterAll(() => bridge.dispose());
  return bridge;
}
const bridge = newBridge();
const sight = ({ site }: Target) => site.person.sees().catch(() => undefined);

describe.concurrent("the embedded host", () => contract("embedded"));
describe.skipIf(!browserPath).concurrent("the browser host", () => contract("browser"));
describe.concurrent("the app host", () => contract("app"));

function contract(host: string) {
  const step = (name: string, body: () => Promise<void>) => test(name, { concurrent: false }, body);
  let chat: Target;
  const status = async () => (await bridge.json(["status", "-t", host])).targets.find(({ name }) => name === host);
  beforeAll(async () => {
    const options = { editor: "prosemirror", framesOnly: true, models: ["Quick", "Deep"] } as const;
    chat = await bridge.target({ ...options, models: [...options.models] }, {}, host);
    const app = host === "app" && { command: desktopApp(bridge, host, chat.site.url) };
    if (app) bridge.configure(host, { ...chat.site.config(), base_url: undefined, host, app });
  });

  step("opens, and delivers a prompt with its file and model", async () => {
    expect(await bridge.json(["open", host, "--host", host])).toMatchObject({ host, state: "ready" });
    chat.site.reply("# Title\n\n```js\nlet a = 1;\n```");
    const file = bridge.file(`${host}.txt`, "notes");
    const reply = await chat.ok(["ask", "Line one\nLine twö", "--attach", file, "--model", "Deep"]);
    expect(reply).toBe("# Title\n\n```js\nlet a = 1;\n```\n");
    expect(chat.site.log).toMatchObject([
      { text: "Line one\nLine twö", model: "Deep", attachments: [{ bytes: Buffer.from("notes") }] },
    ]);
  });

  step("types, lists, and extracts an image and a frame of another site", async () => {
    const other = await bridge.site();
    other.intercept = (_, response) => Boolean(response.setHeader("content-type", "text/html").end("<p>Far away</p>"));
    const html = `<iframe src="${other.url.replace("127.0.0.1", "localhost")}/"></iframe>`;
    chat.site.reply(["Here.", { image: "/image.png" }, { artifact: { title: "Frame", html } }]);
    await chat.ok(["send", "Draw"]);
    const blocks = await chat.json(["list"]);
    const index = (type) => String(blocks.findIndex((block) => block.type === type));
    expect((await chat.run(["extract", index("image"), "--binary"])).bytes).toEqual(pixel);
    await until(async () => (await chat.ok(["extract", index("canvas")])).includes("Far away"), "the frame");
  });

  step("follows and archives the person's own exchange, and keeps it through a reload", async () => {
    await chat.site.person.send("typed by hand");
    await chat.site.shows("You said: typed by hand");
    expect(await chat.ok(["wait"])).toBe("You said: typed by hand\n");
    const [{ url }] = await until(
      () => chat.json(["history", "search", "hand"]).then((found) => found.length > 0 && found),
      "the archive",
    );
    await chat.ok(["new"]);
    await chat.ok(["goto", url]);
    expect(await chat.ok(["extract", "0"])).toContain("Line twö");
  });

  step("stops a reply, and reports a limit", async () => {
    chat.site.reply(["Begun", { until: gate().opened }], { refuse: "Usage limit reached" });
    const asking = chat.start(["ask", "Long"]);
    await chat.site.shows("Begun");
    await chat.ok(["stop"]);
    expectFailure(await asking.done, "E012");
    expectFailure(await chat.run(["ask", "More"]), "E011", "Usage limit reached");
    await chat.site.person.dismissBanner();
  });

  step("syncs in a second page", async () => {
    const { path } = await chat.site.person.sees();
    chat.site.seed("Earlier", 4);
    expect(await chat.json(["sync", "--limit", "1"])).toMatchObject({ archived: 1 });
    await until(() => chat.site.openTabs === 1, "the second page to close");
    expect(await chat.site.person.sees()).toMatchObject({ path });
  });

  step("comes back after its page is killed mid-reply, and sends nothing again", async () => {
    await chat.ok(["goto", chat.site.url]);
    chat.site.reply(["So far", { until: gate().opened }]);
    const asking = chat.start(["ask", "Doomed", "--stream"]);
    await until(() => asking.stdout().includes("So"), "the reply to begin");
    process.kill(await until(async () => (await status()).renderer_pid, "the page's process"), "SIGKILL");
    expectFailure(await asking.done, "E012", "crashed");
    expect(await chat.ok(["ask", "Again"])).toBe("You said: Again\n");
    expect(chat.site.prompts.slice(-2)).toEqual(["Doomed", "Again"]);
  });

  step("pauses at a human check", async () => {
    chat.site.options.humanCheck = true;
    await chat.ok(["goto", chat.site.url]);
    expectFailure(await chat.run(["ask", "Blocked"]), "E011", "human check");
    await chat.site.person.passCheck();
    await until(async () => (await sight(chat))?.draft === "", "the chat");
    expect(await chat.ok(["ask", "Through"])).toBe("You said: Through\n");
  });

  // On the other hosts a session has a pane of its own, which sessions.test.ts covers.
  if (host === "app")
    step("lends its one window to a session, and goes back to the person's conversation", async () => {
      const { path } = await chat.site.person.sees();
      const [first] = await chat.json(["ask", "One", "--session", host]);
      const [plain] = await chat.json(["ask", "Mine"]);
      const [second] = await chat.json(["ask", "Two", "--session", host]);
      expect(new URL(plain.conversation_url).pathname).toBe(path);
      expect(second.conversation_url).toBe(first.conversation_url);
      expect(first.conversation_url).not.toBe(plain.conversation_url);
    });

  step("closes, and keeps its cookies for the next time", async () => {
    await chat.close();
    expect(browserOf(bridge, host)).toBeUndefined();
    await until(() => chat.site.openTabs === 0, "the page to close");
    await chat.open("--host", host);
    await chat.close();
  });
}

describe.skipIf(!browserPath).concurrent("the installed browser", { timeout: 240_000 }, () => {
  const doomed = newBridge();

  test("is started plainly for sign-in, then over a pipe with the same cookies", async () => {
    const chat = await bridge.target({ signIn: "form" });
    const login = bridge.start(["login", chat.name]);
    await chat.site.person.signIn();
    await until(async () => (await sight(chat))?.draft === "", "the chat");
    const plain = await until(() => browserOf(bridge, chat.name), "the browser");
    expect(plain.command).not.toMatch(/remote-debugging|enable-automation|headless/);
    expect(await chat.site.person.evaluate(() => navigator.webdriver)).toBe(false);
    expectFailure(await bridge.run(["open", chat.name, "--host", "browser"]), "E002", "signing in");

    process.kill(plain.pid, "SIGINT");

    expect(await login.done).toMatchObject({ code: 0, stderr: expect.stringContaining("signed in and ready") });
    expect(JSON.parse(readFileSync(bridge.path("config", `${chat.name}.json`), "utf8")).host).toBe("browser");
    expect(await chat.ok(["ask", "Me"])).toBe("You said: Me\n");
    const automated = await until(() => browserOf(bridge, chat.name), "the browser");
    expect(automated.command).toContain("--remote-debugging-pipe");
    expect(automated.command).not.toMatch(/remote-debugging-port|headless|AutomationControlled|user-agent/);
    expect(await chat.site.person.evaluate(() => navigator.webdriver)).toBe(true);
    for (const { command } of [plain, automated]) expect(command).toContain("--password-store=basic");

    // The person closes it.
    process.kill(automated.pid, "SIGINT");
    await until(() => !existsSync(bridge.path("cache/locks", `${chat.name}.lock`)), "the pane to close");
  });

  test("ends with a killed app, in either mode, and a lock left behind is no obstacle", async () => {
    const [running, signingIn] = [await doomed.target({}, { host: "browser" }), await doomed.target()];
    await running.open();
    doomed.start(["login", signingIn.name]);
    await signingIn.site.person.sees();
    const pids = [running, signingIn].map(({ name }) => browserOf(doomed, name)?.pid ?? 0);
    expect(pids).not.toContain(0);

    process.kill((await doomed.json(["status"])).pid, "SIGKILL");

    await until(() => !pids.some(isAlive), "both browsers to end");
    const folder = doomed.path("data/profiles", running.name, "browser");
    mkdirSync(folder, { recursive: true });
    rmSync(`${folder}/SingletonLock`, { force: true });
    symlinkSync(`another-machine-${process.pid}`, `${folder}/SingletonLock`);
    expect(await running.ok(["ask", "Back"])).toBe("You said: Back\n");
    await doomed.quit();
    await until(() => !browserOf(doomed, running.name), "the browser to end with the app");
  });

  test("runs the built-in demo", async () => {
    await bridge.ok(["open", "demo", "--host", "browser"]);
    expect(await bridge.json(["ask", "-t", "demo", "hello"])).toMatchObject([{ status: "complete" }]);
    await bridge.ok(["close", "demo"]);
  });
});

test.runIf(process.platform === "linux")(
  "login explains a Flatpak that left no profile behind",
  async ({ onTestFinished }) => {
    const own = new Bridge();
    onTestFinished(() => own.dispose());
    const script = `#!/bin/sh\nexec "${own.file("flatpak", "#!/bin/sh\n")}" run --branch=stable com.google.Chrome "$@"\n`;
    own.env.AI_CLI_BRIDGE_BROWSER = own.file("com.google.Chrome", script);
    for (const name of ["flatpak", "com.google.Chrome"]) chmodSync(`${own.dir}/${name}`, 0o755);
    const { name } = await own.target();
    expectFailure(await own.run(["login", name]), "E003", /flatpak override --user .* com\.google\.Chrome/);
    expect(readFileSync(own.path("config", `${name}.json`), "utf8")).not.toContain('"host"');
  },
);

test("the browser's sandbox is off for root alone, and a missing browser is named", () => {
  expect(browserSwitches("/profile", false)).not.toContain("--no-sandbox");
  expect(browserSwitches("/profile", true)).toContain("--no-sandbox");
  expect(() => findBrowser({ AI_CLI_BRIDGE_BROWSER: "/nowhere/chrome" })).toThrow(/\/nowhere\/chrome.*not a program/);
});
