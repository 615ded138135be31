// Moments at which an exchange could pass a fragment for a reply, misreport whether it was sent, or never end.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { gate, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

const quick = { timeouts: { response_stability_ms: 400 } };
const bare = { doneMarker: false, spinner: false, stopButton: false };
const frozen = () => [{ whole: "The first half." }, { until: gate().opened }];
const rows = (out) =>
  readFileSync(join(bridge.dir, out, "results.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe.concurrent("a reply that froze half-way", () => {
  test("is partial for wait, since its done marker is absent", async ({ target }) => {
    const { site, start, run, ok } = await target({}, quick);
    site.reply(frozen());
    const asking = start(["ask", "Go"]);
    await site.shows("The first half.");
    await ok(["close"]);
    await asking.done;
    await ok(["goto", `${site.url}/c/${site.log[0].conversationId}`]);
    const result = await run(["wait"]);
    expectFailure(result, "E012", "may be incomplete");
    expect(result.stdout).toBe("The first half.\n");
  });

  test("is partial for a resumed batch, on a site with no marker", async ({ target }) => {
    const { site, start, run } = await target({ doneMarker: false }, quick);
    const command = ["batch", bridge.file("frozen.txt", "Go"), "--out", "frozen"];
    site.reply(frozen());
    const running = start(command);
    await site.received();
    running.child.kill("SIGINT");
    await running.done;
    expectFailure(await run(command), "E012", "1 partial");
    expect([rows("frozen")[0].reply, site.prompts]).toEqual(["The first half.", ["Go"]]);
  });
});

describe.concurrent("a page", () => {
  test("that is busy for longer than a frozen one is borne is waited for", async ({ target }) => {
    const [{ site, start }, hold] = [await target(), gate()];
    site.reply(["One, ", { until: hold.opened }, "two."]);
    const asking = start(["ask", "Count"]);
    await site.shows("One,");
    await site.person.evaluate(() => {
      setTimeout(() => {
        for (const end = Date.now() + 23_000; Date.now() < end;);
      });
    });
    hold.open();
    expect(await asking.done).toMatchObject({ code: 0, stdout: "One, two.\n" });
  });

  test("that makes our script throw fails with the cause, logs its stack, and is not killed", async ({ target }) => {
    const { site, run, open, json, name } = await target();
    await open();
    const pid = async () => (await json(["status"])).renderer_pid;
    const before = await pid();
    // Reading a turn recurses, and no stack is this deep.
    site.reply([{ html: '<span id="pit"></span>' }, "Hello"]);
    await site.person.evaluate(() => {
      new MutationObserver(() => {
        const pit = document.querySelector("#pit:empty");
        let inner = document.createTextNode("deep");
        for (let depth = 0; pit && depth < 1800; depth++) {
          const outer = document.createElement("blockquote");
          outer.style.display = "contents";
          outer.append(inner);
          inner = outer;
        }
        pit?.append(inner);
      }).observe(document.body, { childList: true, subtree: true });
    });
    expect(await run(["ask", "Go"])).toMatchObject({ code: 1, stderr: expect.stringMatching(/E000.*page script/) });
    expect((await bridge.shell(`cat home/logs/${name}-*.log`)).stdout).toMatch(/ERROR\s+at /);
    expect(await pid()).toBe(before);
  });
});

describe.concurrent("the next prompt", () => {
  test("leaves a reply whole that has just gained its sources", async ({ target }) => {
    const [{ site, json, ok }, hold] = [
      await target({ doneMarker: false }, { timeouts: { response_stability_ms: 3000 } }),
      gate(),
    ];
    site.reply(["Answer.", { end: true }, { until: hold.opened }, { whole: " Sources: one." }]);
    const [{ conversation_id: id }] = await json(["ask", "Go"]);
    hold.open();
    await site.shows("Sources");
    await ok(["new"]);
    await ok(["ask", "Next"]);
    const { turns } = await bridge.json(["history", "show", id]);
    expect(turns[1]).toMatchObject({ complete: true, blocks: [{ text: "Answer. Sources: one." }] });
  });

  test.for([
    ["ask", ["ask", "Late"]],
    ["wait", ["wait"]],
  ])("%s gives up at its time-out while the pane is held", async ([, command], { target }) => {
    const { site, start, run, open } = await target();
    await open();
    const teaching = start(["teach"]);
    await until(() => /click the composer/.test(teaching.stderr() + teaching.stdout()), "teach to hold the pane");
    expectFailure(await run([...command, "--timeout", "1"]), "E012", "after 1 s");
    teaching.child.kill("SIGINT");
    await teaching.done;
    expect(site.prompts).toEqual([]);
  });

  test.for([true, false])("follows one that got no reply (after stop: %s)", async (stops, { target }) => {
    const { site, run, ok, json, open } = await target({ ...bare, transport: "websocket" }, quick);
    await open();
    site.reply([{ end: true }]);
    expectFailure(await run(["ask", "Ignored", "--timeout", "5"]), "E012", "had not begun");
    if (stops) expect(await json(["stop"])).toMatchObject({ stopped: true });
    expect(await ok(["ask", "Next"])).toBe("You said: Next\n");
  });
});

describe.concurrent("sent", () => {
  test("is false when Enter sends only telemetry", async ({ target }) => {
    const { site, run, open } = await target({ deadSend: true }, { send_with: "enter" });
    site.intercept = ({ url }, response) => url === "/telemetry" && Boolean(response.writeHead(204).end());
    await open();
    await site.person.evaluate(() =>
      addEventListener(
        "keydown",
        ({ target }) => fetch("/telemetry", { method: "POST", body: target.innerText }),
        true,
      ),
    );
    const result = await run(["ask", "Is anyone there?", "--json"]);
    expect(JSON.parse(result.stdout)).toMatchObject([{ sent: false, error: { code: "E004" } }]);
    expect([site.requests.includes("POST /telemetry"), site.prompts]).toEqual([true, []]);
    expect((await site.person.sees()).draft).toBe("");
  });

  test("is true when the person clicks Send before we do", async ({ target }) => {
    const { site, run, open } = await target({ editor: "textarea" });
    await open();
    await site.person.evaluate(() => {
      const sendEarly = ({ target }) => target.value && document.querySelector("[aria-label='Send Message']").click();
      addEventListener("input", sendEarly, { once: true });
    });
    const { stdout } = await run(["ask", "Hasty", "--json"]);
    expect(JSON.parse(stdout)).toMatchObject([{ sent: true }]);
    expect(site.prompts).toEqual(["Hasty"]);
  });

  test("is true when a slow site takes the prompt late", async ({ target }) => {
    const { site, json, open } = await target();
    await open();
    await site.person.evaluate(() => {
      const delay = (event) => {
        event.stopPropagation();
        event.preventDefault();
        setTimeout(() => event.target.dispatchEvent(new MouseEvent("click", { bubbles: true })), 12_000);
      };
      addEventListener("click", delay, { capture: true, once: true });
    });
    expect(await json(["ask", "Slowly"])).toMatchObject([{ sent: true, text: "You said: Slowly" }]);
    expect(site.prompts).toEqual(["Slowly"]);
  });
});

test("a batch keeps the text of a row that was refused in mid-reply, and doesn't send it again", async ({ target }) => {
  const { site, run } = await target();
  const command = ["batch", bridge.file("limited.txt", "One\nTwo"), "--out", "limited"];
  const shown = gate();
  site.reply([{ whole: "The start" }, { until: shown.opened }, { limit: "Limit reached" }]);
  const first = run(command);
  await until(async () => (await bridge.json(["history", "search", "The start"])).length > 0, "the text to be read");
  shown.open();
  expectFailure(await first, "E011", "Limit reached");
  expectFailure(await run(command), "E012", "1 complete, 1 partial");
  expect([rows("limited").map(({ reply }) => reply), site.prompts]).toEqual([
    ["The start", "You said: Two"],
    ["One", "Two"],
  ]);
});
