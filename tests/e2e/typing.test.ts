import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { gate, until } from "../support";
import { appWithKeyboard } from "../support/keyboard";

describe.skipIf(process.platform !== "linux")("the person's real keys", () => {
  let app;
  beforeAll(async () => void (app = await appWithKeyboard()));
  afterAll(() => app?.dispose());

  test.for(["textarea", "prosemirror"])("hold an ask back, and stay out of its prompt: %s", async (editor) => {
    const chat = await app.bridge.target({ editor });
    const { site } = chat;
    const draft = async () => (await site.person.sees()).draft;
    await chat.open();
    await app.clickComposer(chat);
    await chat.ok(["ask", "Before"]);

    await app.press("m");
    const asking = chat.start(["ask", "First"]);
    let typed = "m";
    await until(async () => {
      typed += "y";
      await app.press("y", "sleep", "0.2");
      return asking.stderr().includes("Waiting while you are typing");
    }, "ask to say that it waits");
    expect(site.prompts).toEqual(["Before"]);
    expect(await asking.done).toMatchObject({ code: 0, stdout: "You said: First\n" });
    await expect.poll(draft, { timeout: 10_000 }).toBe(typed);

    // While Send is disabled a prompt stands in the composer, and with a file it may stand there for long.
    const sendEnabled = (enabled: boolean) =>
      site.person.evaluate(
        (selector, enabled) => document.querySelector(selector).setAttribute("aria-disabled", String(!enabled)),
        site.config().selectors.send_button,
        enabled,
      );
    const hold = gate();
    site.reply(["Half ", { until: hold.opened }, "and whole."]);
    await sendEnabled(false);
    const second = chat.start(["ask", "Second", "--attach", app.bridge.file("notes.txt", "Notes")]);
    await until(async () => (await draft()) === "Second", "the prompt to stand in the composer");
    await app.press("space", "a", "x", "BackSpace", "b", "Return", "C");
    expect([await draft(), site.prompts]).toEqual(["Second", ["Before", "First"]]);
    await sendEnabled(true);

    await site.shows("Half");
    await expect.poll(draft, { timeout: 10_000 }).toBe(`${typed} ab\nC`);
    await app.press("d");
    hold.open();
    expect(await second.done).toMatchObject({ code: 0, stdout: "Half and whole.\n" });
    await app.press("e");
    await expect.poll(draft, { timeout: 10_000 }).toBe(`${typed} ab\nCde`);
    expect(site.prompts).toEqual(["Before", "First", "Second"]);
    await chat.close();
  });
});
