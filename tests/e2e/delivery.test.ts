import { describe, expect } from "vitest";
import { gate, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";
import { editors } from "../support/site/options";

const { bridge, test } = sharedApp();

const awkward = "  Indented  twice\n\n\n\tdef f():\n\t\treturn '<b>&amp;</b>'  \n1. *a* `b`\n- 👩‍👩‍👧 日本語 שלום\n# end";
const large = Array.from({ length: 1250 }, (_, line) => `    line ${line}\t`.padEnd(79, "x")).join("\n");

describe.concurrent.each(editors)("in %s", (editor) => {
  test("a prompt arrives character for character, and a draft is neither sent nor lost", async ({ target }) => {
    const { site, ok, open } = await target({ editor, respond: () => "Got it." });
    await open();
    await ok(["ask"], { stdin: large });
    await site.person.type("My draft\n\n  unfinished");
    await ok(["ask"], { stdin: awkward });
    await ok(["send", "--typing", "paced", "Hi 😀\n\n\t- b"]);
    expect(site.prompts.slice(1)).toEqual([awkward, "Hi 😀\n\n\t- b"]);
    expect(site.prompts[0] === large, "the 100 kB prompt is unchanged").toBe(true);
    expect((await site.person.sees()).draft).toBe("My draft\n\n  unfinished");
  });
});

describe.concurrent("delivery", () => {
  test("sends nothing when the composer changes the prompt, and leaves no attachment", async ({ target }) => {
    const { site, run } = await target({ editor: "textarea", maxLength: 10 });
    const result = await run(["ask", "Longer than ten characters", "--attach", bridge.file("left.txt", "x")]);
    expect(result.stderr).toMatch(/nothing was sent/i);
    expect(result.code).not.toBe(0);
    expect(site.log).toEqual([]);
    expect(await site.person.sees()).toMatchObject({ draft: "", files: [] });
  });

  test.for([false, true])("waits for slow uploads (progress mark: %s)", async (progress, { target }) => {
    const { site, ok } = await target({ uploads: { wait: 1200, progress } });
    await ok(["ask", "Read", "--attach", bridge.file("a b.txt", "A"), "--attach", bridge.file("日本.bin", "B")]);
    expect(site.log[0].attachments.map(({ name }) => name).sort()).toEqual(["a b.txt", "日本.bin"]);
  });

  test("fails with E009 when the site drops one file, and takes the other back", async ({ target }) => {
    const { site, run, ok } = await target({ uploads: { drop: "bad" } }, { timeouts: { file_upload: 3 } });
    const files = ["good.txt", "bad.txt"].flatMap((name) => ["--attach", bridge.file(name, name)]);
    expectFailure(await run(["ask", "Read", ...files]), "E009", "bad.txt");
    await ok(["ask", "Next"]);
    expect(site.log).toMatchObject([{ text: "Next", attachments: [] }]);
  });

  test("refuses a missing file, a folder and a file of 10 MB with E009", async ({ target }) => {
    const { site, run, open } = await target();
    await open();
    for (const path of ["missing.txt", bridge.dir, bridge.file("big.bin", Buffer.alloc(10 * 1024 * 1024))]) {
      expectFailure(await run(["send", "Read", "--attach", path]), "E009", path.split("/").at(-1) ?? "");
    }
    expect(site.log).toEqual([]);
  });

  test("queues on one target while another target runs", async ({ target }) => {
    const [busy, free, hold] = [await target(), await target(), gate()];
    busy.site.reply(["First ", { until: hold.opened }, "reply"], "Second reply");
    const first = busy.ok(["ask", "One"]);
    await busy.site.received();
    const second = busy.ok(["ask", "Two"]);
    expect(await free.ok(["ask", "Meanwhile"])).toBe("You said: Meanwhile\n");
    expect(busy.site.prompts).toEqual(["One"]);
    hold.open();
    expect(await Promise.all([first, second])).toEqual(["First reply\n", "Second reply\n"]);
  });

  test("sends nothing when Ctrl-C comes before the send", async ({ target }) => {
    const hold = gate();
    const { site, start, ok } = await target({ uploads: { wait: hold.opened, progress: true } });
    const asking = start(["ask", "Never", "--attach", bridge.file("held.txt", "x")]);
    await until(() => site.requests.includes("POST /api/upload"), "the upload to begin");
    asking.child.kill("SIGINT");
    expect((await asking.done).code).not.toBe(0);
    hold.open();
    await ok(["ask", "Next"]);
    expect(site.log).toMatchObject([{ text: "Next", attachments: [] }]);
  });

  test("--model picks exactly that model, or lists them and sends nothing", async ({ target }) => {
    const { site, run, ok } = await target({ models: ["Swift", "Deep Pro", "Deep"] });
    expectFailure(await run(["ask", "No", "--model", "Dee"]), "E014", "Swift", "Deep Pro");
    expect((await site.person.sees()).menuOpen).toBe(false);
    await ok(["ask", "Yes", "--model", "Deep"]);
    expect(site.log).toMatchObject([{ text: "Yes", model: "Deep" }]);
  });

  test("--model sends nothing when the choice doesn't take", async ({ target }) => {
    const { site, run } = await target({ models: ["Swift", "Deep"], stuckPicker: true });
    const result = await run(["ask", "No", "--model", "Deep"]);
    expect(result.stderr).toContain("Deep");
    expect(result.code).not.toBe(0);
    expect(site.log).toEqual([]);
  });
});
