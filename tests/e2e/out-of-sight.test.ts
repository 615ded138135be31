import { execFileSync } from "node:child_process";
import { afterAll, describe, expect, test } from "vitest";
import { withDisplay } from "../../scripts/setup/display.js";
import { Bridge, gate, until, type Target } from "../support";
import { browserPath, useBrowser } from "../support/browser";

// The apps of other test files would take the keyboard, so these tests have a display to themselves.
describe.skipIf(process.platform !== "linux")("a page that paints only in animation frames", () => {
  const finished = gate();
  const bridges: Bridge[] = [];
  let display: Record<string, string>;
  let app: Bridge;
  let first: Target;
  let appWindow: string;

  afterAll(async () => {
    await Promise.all(bridges.map((bridge) => bridge.dispose()));
    finished.open();
  });

  const x = (command: string, ...args: string[]) =>
    execFileSync(command, args, { env: { ...process.env, ...display }, encoding: "utf8" }).trim();
  const focused = () => x("xdotool", "getwindowfocus", "-f");
  const minimised = () => x("xprop", "-id", appWindow, "_NET_WM_STATE").includes("HIDDEN");

  async function startApp() {
    const bridge = new Bridge({ ...display, WAYLAND_DISPLAY: undefined });
    bridges.push(bridge);
    useBrowser(bridge);
    await bridge.ok([]);
    const pid = String(await bridge.pid());
    const row = () =>
      x("wmctrl", "-lp")
        .split("\n")
        .map((line) => line.split(/\s+/))
        .find((fields) => fields[2] === pid);
    return { bridge, window: String(Number((await until(row, "the window"))[0])) };
  }

  async function exchange({ site, ok }: Target) {
    const before = focused();
    site.reply("Painted frame by frame, to the very end.");
    expect(await ok(["ask", "Line one\nLine two"])).toBe("Painted frame by frame, to the very end.\n");
    expect(site.prompts.at(-1)).toBe("Line one\nLine two");
    expect(focused()).toBe(before);
  }

  test("answers while the person has the keyboard in another window", async () => {
    display = await new Promise((resolve, reject) => {
      const hold = (variables: Record<string, string>) => {
        resolve(variables);
        return finished.opened;
      };
      withDisplay(hold, true).catch(reject);
    });
    ({ bridge: app, window: appWindow } = await startApp());
    first = await app.target({ framesOnly: true });
    await first.open();
    const other = await startApp();
    x("xdotool", "windowactivate", "--sync", other.window);
    await until(() => focused() === other.window, "the other window to have the keyboard");
    await exchange(first);
  });

  test.skipIf(!browserPath)("answers in the person's browser without bringing it forward", async () => {
    const other = focused();
    const chat = await app.target({ framesOnly: true }, { host: "browser" });
    await chat.open();
    x("xdotool", "windowactivate", "--sync", other);
    await until(() => focused() === other, "the other window to have the keyboard");
    await exchange(chat);
    await chat.ok(["new"]);
    expect(focused()).toBe(other);
    await chat.close();
  });

  test("answers when another pane has been opened over it", async () => {
    await (await app.target()).open();
    await exchange(first);
  });

  test("answers with the window minimised, and leaves it so", async () => {
    x("xdotool", "windowminimize", appWindow);
    await until(minimised, "the window to be minimised");
    await exchange(first);
    expect(minimised()).toBe(true);
  });

  test("answers when it was loaded out of sight", async () => {
    await exchange(await app.target({ framesOnly: true, editor: "prosemirror" }));
    expect(minimised()).toBe(true);
  });
});
