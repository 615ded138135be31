import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { gate } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";
import { inTerminal } from "../support/terminal";

const { bridge, test } = sharedApp();
const respond = (_: string, index: number) => `Answer ${index + 1}.`;

describe.skipIf(process.platform !== "linux")("on a terminal", () => {
  test("ask shows its state, streams rendered Markdown, and marks a reply that broke off", async ({ target }) => {
    const { site, name } = await target();
    const hold = gate();
    site.reply(["Some **bold** text.\n\n```js\nconst a = 1;\n```\n\nMore.\n\nAnd ", { until: hold.opened }, "end."]);
    const asked = inTerminal(bridge, ["ask", "-t", name, "Go"]);
    await asked.shows(new RegExp(`const a = 1;[^]*\\d+s · ${name}: replying$`));
    hold.open();
    await asked.shows("[exit 0]");
    expect(asked.screen()).toBe("Some bold text.\n\n```js\nconst a = 1;\n```\n\nMore.\n\nAnd end.\n[exit 0]");
    expect(asked.screen("-e").replaceAll("\x1b", "")).toMatch(/\[32m(\[\d+m)*const/);

    site.reply(["Half of **it** and", { cut: "Network error" }]);
    const cut = inTerminal(bridge, ["ask", "-q", "-t", name, "Go"], { NO_COLOR: "1" });
    await cut.shows("[exit 7]");
    expect(cut.screen("-e")).toMatch(/^Half of \*\*it\*\* and\n\[This reply is incomplete\]\nE012/);
  });

  test("several targets get headings, and one that fails says so under its own", async ({ target }) => {
    const [a, b] = [await target({ respond }), await target()];
    b.site.reply({ refuse: "Not now" });
    const asked = inTerminal(bridge, ["ask", "-t", `${a.name},${b.name}`, "Go"]);
    await asked.shows("[exit 6]");
    expect(asked.screen()).toMatch(new RegExp(`━━ ${a.name} ━+\nAnswer 1\\.\n`));
    expect(asked.screen()).toMatch(new RegExp(`━━ ${b.name} ━+\n\\[No reply: E011\\]`));
  });

  test("chat edits lines, takes pastes, survives Ctrl-C, and resumes with its history", async ({ target }) => {
    const { site, name } = await target({ respond });
    const chat = inTerminal(bridge, ["chat", "-t", name, "--session", "talk"]);
    await chat.shows(/New session talk.*\n>$/);
    chat.type("ello\x01H\x05\\\rthere\x1b\r");
    chat.paste("/new\n\tindented \\\n");
    chat.enter("end");
    await chat.shows(/Answer 1\.\n\n>$/);
    site.reply(["One.\n\nTwo.\n\nThree", { until: gate().opened }]);
    chat.enter("Count");
    await chat.shows("One.");
    chat.press("C-c");
    await chat.shows(/\[This reply is incomplete\][^]*\n>$/);
    chat.press("C-d");
    await chat.shows("[exit 0]");

    const again = inTerminal(bridge, ["chat", "--session", "talk"]);
    await again.shows(/Resuming session talk.*\n>$/);
    again.press("Up", "Up", "Enter");
    await again.shows("Answer 3.");
    const first = "Hello\nthere\n/new\n\tindented \\\nend";
    expect(site.prompts).toEqual([first, "Count", first]);
    expect(new Set(site.log.map((one) => one.conversationId)).size).toBe(1);
  });

  test("chat has its commands, and recalls nothing of a target without history", async ({ target }) => {
    const { site, name, run } = await target({ respond, models: ["Small", "Large"] }, { history: false });
    bridge.file("my notes.txt", "note");
    const env = { VISUAL: `cp ${bridge.file("written.md", "Written\n")}` };
    const chat = inTerminal(bridge, ["chat", "-t", name, "-s", "Briefly.", "--session", "private"], env);
    await chat.shows(/\n>$/);
    const lines = ["/help", "/nwe", "/file nothing", "/file my notes.txt", "Read", "/model Large", "Next", "/new"];
    for (const line of [...lines, "/edit"]) chat.enter(line);
    await chat.shows(/Answer 3\.\n\n>$/);
    chat.enter("/save\r/exit");
    await chat.shows("[exit 0]");
    expect(chat.screen()).toMatch(/Alt-Enter[^]*There is no \/nwe[^]*nothing does not exist/);
    expect(site.log).toMatchObject([
      { text: "Briefly.\n\nRead\n\nFile: my notes.txt\n```txt\nnote\n```" },
      { text: "Next", model: "Large", conversationId: site.log[0].conversationId },
      { text: "Briefly.\n\nWritten" },
    ]);
    expect(site.log[2].conversationId).not.toBe(site.log[0].conversationId);
    expect(readFileSync(join(bridge.dir, "private.md"), "utf8")).toMatch(/Read[^]*Answer 1[^]*Written[^]*Answer 3/);

    const again = inTerminal(bridge, ["chat", "--session", "private"]);
    await again.shows(/\n>$/);
    again.press("Up", "x");
    await again.shows(/\n> x$/);
    expectFailure(await run(["chat"]), "E014", "needs a terminal");
  });
});
