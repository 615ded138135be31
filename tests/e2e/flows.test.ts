import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { parse } from "yaml";
import { savedWays } from "../main/jobs/saved-ways";
import { repoRoot, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

const read = (...path: string[]) => readFileSync(join(bridge.dir, ...path), "utf8");
const act = (target: string, ...steps: object[]) => ["rpc", "act", JSON.stringify({ target, steps })];
const click = (locator: object) => ({ action: "click", locator });
const type = (label: string, text: string) => ({ action: "type", locator: { label }, text });

describe.concurrent("flows", () => {
  test("the examples run on the demo target", async () => {
    const printed = await bridge.ok(["run", join(repoRoot, "resources", "flows"), "--out", "examples"]);
    expect(printed).toContain("4 passed, 0 failed");
    expect(read("examples", "fibonacci.py")).toMatch(/^def fibonacci\(count\):\n {4}a, b = 0, 1\n/);
    expect(read("examples", "revised.py")).toBe(read("examples", "fibonacci.py"));
    expect(read("examples", "planets.csv")).toMatch(/^Planet,Year \(days\),Moons\nMercury,88,0\n/);
    expect(JSON.parse(read("examples", "planets.json"))[3]).toEqual({ Planet: "Mars", "Year (days)": 687, Moons: 2 });
    expect(read("examples", "checklist.png").slice(1, 4)).toBe("PNG");
  });

  test("one site's answer feeds another, and a dry run only lists the steps", async ({ target }) => {
    const writer = await target({ respond: (prompt) => `Draft on ${prompt}` });
    const critic = await target({ respond: () => "Score: 7,5 on 31 March 2026" });
    const flow = `steps:
      - open: ${writer.name}
      - { ask: "{{topic}}", as: draft }
      - { ask: "Rate “{{draft}}”", target: ${critic.name} }
      - { capture: pattern, pattern: 'Score: (\\S+)', transform: number, as: score }
      - { capture: text, transform: date, as: day }
      - { save: "{{day}}/score.txt", value: "{{score}}" }\n`;
    bridge.configure(critic.name, `\ufeff${JSON.stringify(critic.site.config(), null, 2).replaceAll("\n", "\r\n")}`);
    const command = ["run", bridge.file("feed.yaml", savedWays["Windows-1252"](flow)), "--var", "topic=a=b"];

    const plan = await bridge.json([...command, "--dry-run"]);
    expect(plan.planned_actions.filter(({ method }: { method: string }) => method === "ask")).toHaveLength(2);
    expect([writer.site.requests, existsSync(join(bridge.dir, "2026-03-31"))]).toEqual([[], false]);

    const { flows } = await bridge.json(command);
    expect(critic.site.prompts).toEqual(["Rate “Draft on a=b”"]);
    expect(flows[0].variables).toMatchObject({ draft: "Draft on a=b", score: 7.5 });
    expect(read("2026-03-31", "score.txt")).toBe("7.5\n");
  });

  test("a folder is checked first; a failing step names its line and what it saw", async ({ target }) => {
    const { site, run } = await target();
    bridge.file("suite/1.yaml", "steps:\n  - new\n  - click: { role: button, name: New thread }\n    timeout: 0.5");
    bridge.file("suite/2.yaml", "steps:\n  - ask: Hello\n  - expect: Goodbye");
    bridge.file("suite/3.yaml", "steps:\n  - ask: Hello\n  - expct: Hello");
    expectFailure(await run(["run", "suite"]), "E014", "3.yaml, line 3");
    expect(site.requests).toEqual([]);

    bridge.file("suite/3.yaml", "steps:\n  - expect: { element: { role: button, name: New }, equals: New chat }");
    const bailed = await run(["run", "suite", "--bail", "--out", "evidence"]);
    expectFailure(bailed, "E004", "1.yaml, line 3", 'button "New chat"', "1-line-3-failed.png");
    expect(bailed.stdout).toContain("0 passed, 1 failed, 2 skipped");
    expect(read("evidence", "1-line-3-failed.png").slice(1, 4)).toBe("PNG");

    const rest = await run(["run", "suite/2.yaml", "suite/3.yaml"]);
    expectFailure(rest, "E012", "2.yaml, line 3", "Goodbye", "You said: Hello");
    expect(rest.stdout).toContain("1 passed, 1 failed");
  });

  test("a recording has no password, and still passes once the site's classes are hashed", async ({ target }) => {
    const { site, name, start, ok } = await target({ signIn: "form", models: ["Swift", "Deep"], editor: "quill" });
    const recording = start(["record", "--out", "recorded.yaml"]);
    await until(() => recording.stderr().includes(`Recording ${name}`), "the recording to begin");
    const signIn = [type("Email", "ada@example.com"), type("Password", "hunter2-secret"), click({ name: "Continue" })];
    await bridge.ok(act(name, ...signIn, { action: "wait", locator: { label: "Message" }, timeout: 30 }));
    const choose = [click({ role: "button", name: "Swift" }), click({ role: "menuitem", name: "Deep" })];
    await bridge.ok(act(name, ...choose, type("Message", "First: {{x}}"), click({ name: "Send Message" })));
    await ok(["wait"]);
    await bridge.ok(
      act(name, click({ name: "New chat" }), type("Message", "Second"), { action: "press", key: "Enter" }),
    );
    await site.received(2);
    recording.child.kill("SIGINT");
    expect(await recording.done).toMatchObject({ code: 0 });

    expect(read("recorded.yaml")).not.toContain("hunter2");
    expect(parse(read("recorded.yaml")).steps).toMatchObject([
      { navigate: "/" },
      { type: "ada@example.com", element: { role: "textbox" } },
      { type: "{{password}}" },
      { click: { role: "button", name: "Continue" } },
      { click: { role: "button", name: "Swift" } },
      { click: { role: "menuitem", name: "Deep" } },
      { ask: "First: \\{{x}}" },
      "new",
      { ask: "Second" },
    ]);

    site.signOut();
    Object.assign(site.options, { redesign: 7, changes: ["classes", "test-ids", "wrappers"] });
    bridge.configure(name, site.config());
    await bridge.ok(["run", "recorded.yaml", "--var", "password=hunter2-secret"]);
    const sent = site.log.map(({ text, model }) => `${model}: ${text}`);
    expect(sent).toEqual(["Deep: First: {{x}}", "Deep: Second", "Deep: First: {{x}}", "Deep: Second"]);
  });

  test("a trace is replayed, and says where the page differs", async ({ target }) => {
    const [then, same, changed] = await Promise.all(
      [["Deep"], ["Deep"], ["Deep", "Extra"]].map((more) => target({ models: ["Swift", ...more] })),
    );
    const traced = ["--trace", "calls.jsonl"];
    await then.ok(["ask", "Hello", ...traced]);
    const [, ref] = /button "Swift" \[(.+?)\]/.exec(await then.ok(["observe", ...traced])) ?? [];
    await bridge.ok([...act(then.name, click({ ref })), ...traced]);

    const [alike, unlike] = await Promise.all([same, changed].map(({ json }) => json(["replay", "calls.jsonl"])));
    expect(same.site.prompts).toEqual(["Hello"]);
    expect(alike.flows).toMatchObject([{ status: "passed", steps: 3, differences: [] }]);
    expect(unlike.flows[0].differences).toEqual([{ line: 3, message: expect.stringContaining('+ menuitem "Extra"') }]);
  });
});
