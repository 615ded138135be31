import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { Bridge, isAlive, until } from "../support";
import { startAgent } from "../support/agent";
import { repoRoot } from "../support/bridge";
import { desktopApp, electron, electronCommand, plainFlags } from "../support/desktop-app";
import { expectFailure } from "../support/expect-failure";

const bridge = new Bridge();
afterAll(() => bridge.dispose());

const pidOf = (name: string) => Number(readFileSync(join(bridge.dir, name, "pid"), "utf8"));
const commandLine = (words: string[]) => words.map((word) => `"${word}"`).join(" ");
const click = (name: string) => ({ action: "click", locator: { role: "button", name }, timeout: 60 });

/** An app that is no chat, on pages that are files. */
function counter(name: string, setUp?: string) {
  bridge.file(
    `${name}/ui/about.html`,
    `<title>About</title><h1>Version 7</h1><button onclick="window.close()">Done</button>`,
  );
  const page = bridge.file(
    `${name}/ui/index.html`,
    `<title>Counter</title><h1>Count 0</h1><script>let n = 0; console.log("started")</script>
    <button onclick="document.querySelector('h1').textContent = 'Count ' + ++n">Add</button>
    <button onclick="window.open('about.html', '', 'width=300,height=200')">About</button>`,
  );
  return desktopApp(bridge, name, pathToFileURL(page).href, setUp);
}

test("an app with no composer is added, worked in each of its windows, kept to its own pages, and ended", async () => {
  const on = (...args: string[]) => [...args, "-t", "counter"];
  const added = await bridge.json(["add", "counter", "--app", commandLine(counter("counter"))]);
  expect(added).toMatchObject({ windows: [{ id: 1, title: "Counter", current: true }], selectors: {} });
  expect(readFileSync(`/proc/${pidOf("counter")}/cmdline`, "utf8")).toContain("--remote-debugging-pipe");
  expect(await bridge.json(["open", "counter"])).toMatchObject({ host: "app", state: "ready" });
  expect(await bridge.ok(on("console"))).toContain("started");

  await bridge.ok(
    on("act", JSON.stringify([click("Add"), click("About"), { action: "window", window: "about", timeout: 60 }])),
  );
  expect(await bridge.ok(on("observe"))).toContain("Version 7");
  expect(await bridge.ok(on("windows"))).toMatch(/^1 {2}"Counter" file:.*\n2\* "About" file:/);
  expectFailure(await bridge.run(on("windows", "file")), "E004", /Several.*\n {2}1 "Counter"/);
  await bridge.ok(on("act", JSON.stringify(click("Done"))));
  await until(async () => (await bridge.run(on("observe"))).stdout.includes("Count 1"), "the main window");

  const flow = bridge.file("count.yaml", "steps:\n  - open: counter\n  - click: Add\n  - wait: { element: Count 2 }\n");
  await bridge.ok(["run", flow]);
  for (const address of ["http://127.0.0.1:9/", "../main.cjs", "..%2Fmain.cjs", "javascript:1"])
    expectFailure(await bridge.run(on("goto", address)), "E014", "own pages");
  expect(await bridge.json(on("goto", "about.html", "--mode", "safe"))).toMatchObject({ title: "About" });
  expect(await bridge.json(on("doctor"))).toMatchObject({ ok: true });
  expectFailure(await bridge.run(["login", "counter"]), "E014", "desktop app");

  await bridge.ok(["close", "counter"]);
  expect(isAlive(pidOf("counter"))).toBe(false);
});

test("an idle app is ended, with its throw-away profile, and comes back on another", async () => {
  const config = { host: "app", app: { command: counter("idle") } };
  bridge.configure("idle", config);
  expect(await bridge.json(["open", "idle", "--throwaway"])).toMatchObject({ throwaway: true });
  expect(readdirSync(bridge.path("cache/throwaway/idle"))).not.toEqual([]);

  bridge.configure("idle", { ...config, timeouts: { app_idle: 1 } });
  await bridge.run(["windows", "-t", "idle"]);
  await until(() => !isAlive(pidOf("idle")) && !existsSync(bridge.path("cache/throwaway/idle")), "the app to end");

  bridge.configure("idle", config);
  await bridge.ok(["windows", "-t", "idle"]);
  await bridge.ok(["close", "idle"]);
  expect(existsSync(join(bridge.dir, "idle/data"))).toBe(false);
});

test("an app that insists on its own data folder is refused a throw-away profile, and ended", async () => {
  const command = counter("stubborn", `app.setPath("userData", __dirname + "/data");`);
  bridge.configure("stubborn", { host: "app", app: { command } });
  expectFailure(await bridge.run(["open", "stubborn", "--throwaway"]), "E003", "ignores --user-data-dir");
  expect(isAlive(pidOf("stubborn"))).toBe(false);
});

test("an app that the person runs is attached to, and left running", async () => {
  const [program, ...args] = counter("theirs");
  const app = spawn(program, [...args, ...plainFlags, "--remote-debugging-port=0"], { env: bridge.env });
  onTestFinished(() => void app.kill("SIGKILL"));
  let said = "";
  app.stderr.on("data", (chunk) => (said += chunk));
  const address = await until(() => /listening on ws:\/\/(127\.0\.0\.1:\d+)\//.exec(said)?.[1], "its debugger");

  const added = await bridge.json(["add", "theirs", "--attach", address, "--window-url", "index"]);
  expect(added.windows).toMatchObject([{ title: "Counter", current: true }]);
  await bridge.ok(["act", "-t", "theirs", JSON.stringify(click("Add"))]);
  await bridge.ok(["close", "theirs"]);
  expectFailure(await bridge.run(["add", "theirs", "--app", "./nowhere"]), "E003", "already");
  expectFailure(await bridge.run(["open", "theirs", "--throwaway"]), "E003", "needs app.command");

  expect(await bridge.ok(["observe", "-t", "theirs"])).toContain("Count 1");
  app.kill("SIGKILL");
  await until(() => !existsSync(bridge.path("cache/locks/theirs.lock")), "the pane to close");
});

test("an app that forbids debugging, and a program that is missing, get a clear error", async () => {
  const refusal = `if (app.commandLine.hasSwitch("remote-debugging-pipe")) { console.error("No debuggers"); process.exit(3); }`;
  const forbidding = await bridge.run(["add", "strict", "--app", commandLine(counter("strict", refusal))]);
  expectFailure(forbidding, "E002", /exit code 3.*forbid debugging/);
  expectFailure(await bridge.run(["add", "strict", "--app", "./nowhere --flag"]), "E003", "./nowhere was not found");
  expect(existsSync(bridge.path("config/strict.json"))).toBe(false);
});

test("an MCP client observes, clicks and screenshots this project's own window, in a second home", async () => {
  const env = { AI_CLI_BRIDGE_HOME: join(bridge.dir, "second") };
  bridge.configure("self", {
    host: "app",
    app: { command: [...electronCommand, repoRoot], env, window_url: "^app://window/" },
  });
  const agent = await startAgent(bridge, "--mode", "standard");
  onTestFinished(async () => {
    await Promise.all([agent.close(), bridge.run(["close", "self"])]);
  });
  const target = "self";

  const line = /"Archive[^"]*" \[(\w+)\]/;
  const ref = await until(
    async () => line.exec((await agent.data("observe", { target })).snapshot)?.[1],
    "the sidebar",
  );
  const searchBox = { action: "wait", locator: { css: "main input" }, timeout: 60 };
  const { steps } = await agent.data("act", {
    target,
    steps: [{ action: "click", locator: { ref }, timeout: 60 }, searchBox],
  });
  expect(steps[1].element.name).toMatch(/search/i);

  const { content, structuredContent } = await agent.call("screenshot", { target });
  expect(structuredContent.width).toBeGreaterThan(600);
  expect(Buffer.from(content.find(({ type }) => type === "image").data, "base64").toString("latin1", 1, 4)).toBe("PNG");
  expect(existsSync(join(env.AI_CLI_BRIDGE_HOME, "data"))).toBe(true);
});

test.runIf(process.env.BRIDGE_TEST_LONG)(
  "an electron-vite project starts with its dev server, and both end with a killed app",
  async () => {
    const own = new Bridge({ ELECTRON_EXEC_PATH: electron });
    onTestFinished(() => own.dispose());
    const scripts = { dev: `electron-vite dev -- ${electronCommand.slice(1).join(" ")}` };
    own.file("project/package.json", JSON.stringify({ name: "project", main: "out/main/index.js", scripts }));
    own.file(
      "project/electron.vite.config.mjs",
      "export default { main: {}, renderer: { cacheDir: '.cache', server: { host: '127.0.0.1', port: 0 } } }",
    );
    own.file("project/src/renderer/index.html", "<title>Project</title><h1>From the dev server</h1>");
    own.file(
      "project/src/main/index.js",
      `import { writeFileSync } from "node:fs";
    import { app, BrowserWindow, session } from "electron";
    app.setPath("userData", process.cwd() + "/data");
    writeFileSync("pids", process.pid + " " + process.ppid);
    app.whenReady().then(() => {
      session.defaultSession.setSpellCheckerLanguages([]);
      new BrowserWindow().loadURL(process.env.ELECTRON_RENDERER_URL);
    });`,
    );
    symlinkSync(join(repoRoot, "node_modules"), join(own.dir, "project/node_modules"));

    await own.ok(["add", "project", "--app", "project"]);
    expect(await own.json(["observe", "-t", "project"])).toMatchObject({
      url: expect.stringMatching(/^http:/),
      snapshot: expect.stringContaining("From the dev server"),
    });

    process.kill((await own.json(["status"])).pid, "SIGKILL");
    const pids = readFileSync(join(own.dir, "project/pids"), "utf8").split(" ").map(Number);
    await until(() => !pids.some(isAlive), "the app and its dev server to end");
  },
);
