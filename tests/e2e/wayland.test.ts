import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { spawn } from "node:child_process";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { startWeston } from "../../scripts/setup/display.js";
import { onPath } from "../../scripts/setup/shell.js";
import { electronFlags, electronPath } from "../../src/client/electron-path";
import { Bridge, repoRoot, until, type Target } from "../support";
import { browserPath, useBrowser } from "../support/browser";
import { expectFailure } from "../support/expect-failure";

const long = Boolean(process.env.BRIDGE_TEST_LONG);
const reply = "Painted frame by frame, to the very end.";

async function exchange({ site, ok }: Target, ...flags: string[]) {
  site.reply(reply);
  expect(await ok(["ask", ...flags, "Line one\nLine two"])).toBe(`${reply}\n`);
  expect(site.prompts.at(-1)).toBe("Line one\nLine two");
}

async function expectScreenshot(bridge: Bridge, { ok }: Target) {
  await ok(["screenshot", "shot.png"]);
  expect(readFileSync(`${bridge.dir}/shot.png`).readUInt32BE(16)).toBeGreaterThan(300);
}

const commandLine = async (bridge: Bridge) => readFileSync(`/proc/${await bridge.pid()}/cmdline`, "utf8");

/** Wayland lets no program minimise another's window, so the app is started with an inspector and does it itself. */
async function startMinimised(bridge: Bridge, platform: string, before: () => Promise<unknown>) {
  const electron = electronPath(process.env);
  const args = [repoRoot, "--inspect=127.0.0.1:0", `--ozone-platform=${platform}`, ...electronFlags(electron)];
  const app = spawn(electron, args, { env: bridge.env, stdio: ["ignore", "ignore", "pipe"] });
  let said = "";
  app.stderr.on("data", (chunk) => (said += chunk));
  await until(() => bridge.pid(), "the app");
  await before();
  const inspector = new WebSocket(/ws:\S+/.exec(said)[0]);
  await once(inspector, "open");
  const expression = `process.mainModule.require("electron").BrowserWindow.getAllWindows()[0].minimize()`;
  inspector.send(JSON.stringify({ id: 1, method: "Runtime.evaluate", params: { expression } }));
  expect(JSON.parse((await once(inspector, "message"))[0]).result).toEqual({ result: { type: "undefined" } });
  inspector.close();
}

describe.runIf(onPath("weston") && onPath("Xwayland")).each([
  { desktop: "without XWayland", xwayland: false, platform: "wayland", session: undefined },
  { desktop: "with XWayland", xwayland: true, platform: "x11", session: "wayland" },
])("on Wayland $desktop, a page that paints only in animation frames", ({ xwayland, platform, session }) => {
  let weston: Awaited<ReturnType<typeof startWeston>>;
  let bridge: Bridge;
  let first: Target;

  // An MCP client passes on only the variables that it is told to, so XDG_SESSION_TYPE may be missing.
  const newBridge = (env = {}) => new Bridge({ ...weston.env, XDG_SESSION_TYPE: session, ...env });
  function ownBridge(env = {}) {
    const own = newBridge(env);
    onTestFinished(() => own.dispose());
    return own;
  }

  beforeAll(async () => {
    weston = await startWeston({ xwayland });
    bridge = newBridge();
    useBrowser(bridge);
    first = await bridge.target({ framesOnly: true });
  });
  afterAll(async () => {
    await bridge?.dispose();
    weston?.stop();
  });

  test("answers in a background pane", async () => {
    await exchange(first, "--background");
    expect(await commandLine(bridge)).toContain(`--ozone-platform=${platform}`);
  });

  test("answers, and can be pictured, when another pane has been opened over it", async () => {
    await (await bridge.target()).open();
    await exchange(first);
    await expectScreenshot(bridge, first);
  });

  test.runIf(long)("answers every row of a batch", async () => {
    const { site, ok } = await bridge.target({ framesOnly: true, respond: () => reply });
    await ok(["batch", bridge.file("rows.csv", "prompt\nOne\nTwo\nThree\n"), "--out", "answers"]);
    expect(site.prompts.toSorted()).toEqual(["One", "Three", "Two"]);
    expect(readFileSync(`${bridge.dir}/answers/results.jsonl`, "utf8").match(/"complete"/g)).toHaveLength(3);
  });

  test.runIf(long)("answers while another app's window covers ours", async () => {
    await ownBridge().ok([]);
    await exchange(first);
    await exchange(first, "--background");
  });

  test.runIf(long && browserPath)("answers in the person's browser, in sight and out of it", async () => {
    const chat = await bridge.target({ framesOnly: true }, { host: "browser" });
    await exchange(chat);
    await exchange(chat, "--background");
    await chat.close();
  });

  test.runIf(long)("answers with the window minimised, and when it was loaded that way", async () => {
    const own = ownBridge();
    const chat = await own.target({ framesOnly: true });
    await startMinimised(own, platform, () => chat.open());
    await exchange(chat);
    await expectScreenshot(own, chat);
    await exchange(chat, "--background");
    await exchange(await own.target({ framesOnly: true, editor: "prosemirror" }));
  });

  test.runIf(long && !xwayland)("is sent nothing, and gives no picture, while nothing draws it", async () => {
    const own = ownBridge();
    const chat = await own.target({ framesOnly: true });
    await chat.open();
    const descendants = (pid: number): number[] =>
      readdirSync(`/proc/${pid}/task`)
        .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [])
        .flatMap((child) => [Number(child), ...descendants(Number(child))]);
    const compositor = descendants(await own.pid()).find((pid) =>
      readdirSync(`/proc/${pid}/task`).some((task) =>
        readFileSync(`/proc/${pid}/task/${task}/comm`, "utf8").startsWith("VizCompositor"),
      ),
    );
    process.kill(compositor, "SIGSTOP");
    const [asked, pictured] = await Promise.all([chat.run(["ask", "Hello"]), chat.run(["screenshot", "shot.png"])]);
    process.kill(compositor, "SIGCONT");
    expectFailure(asked, "E002", "Nothing was sent");
    expectFailure(pictured, "E002", "not being drawn");
    expect(chat.site.prompts).toEqual([]);
    await exchange(chat);
  });

  test.runIf(long && !xwayland)("answers when DISPLAY names an X server that is not there", async () => {
    const own = ownBridge({ DISPLAY: ":4711" });
    await exchange(await own.target({ framesOnly: true }));
    expect(await commandLine(own)).toContain("--ozone-platform=wayland");
  });
});
