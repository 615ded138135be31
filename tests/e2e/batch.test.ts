import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, onTestFinished } from "vitest";
import { Bridge, gate, isAlive, until, type Reply, type Site } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

const read = (from: Bridge, ...path: string[]) => readFileSync(join(from.dir, ...path), "utf8");
const results = (from: Bridge, out: string) =>
  read(from, out, "results.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const statuses = (out: string) => results(bridge, out).map(({ status }) => status);
const answered = (site: Site) => site.log.filter(({ state }) => state !== "refused").map(({ text }) => text);

test("a batch on two targets, killed twice and refused once, ends with each row answered once", async () => {
  const own = new Bridge();
  onTestFinished(() => own.dispose());
  const count = process.env.BRIDGE_TEST_LONG ? 200 : 20;
  const prompts = Array.from({ length: count }, (_, at) => `Tell me all that you know about the number ${at + 1}`);
  own.file("rows.csv", `id,prompt\n${prompts.map((prompt, at) => `${at + 1},${prompt}`).join("\n")}`);

  // Both sites hold a reply at each kill: one has shown its conversation's address by then, the other has not.
  const kills = [count * 0.2, count * 0.6].map((at) => ({ at, ...gate() }));
  const refusedAt = count * 0.8;
  const respond =
    (name: string) =>
    (prompt: string, index: number): Reply => {
      if (name === "b" && index === refusedAt) return { refuse: "You have reached your usage limit." };
      const hold = kills.filter(({ at }) => at === index).map(({ opened }) => ({ until: opened }));
      return [{ whole: `${name} on ` }, ...hold, { whole: prompt }];
    };
  const { site: a } = await own.target({ respond: respond("a") }, {}, "a");
  const { site: b } = await own.target({ respond: respond("b"), urlAt: "end" }, {}, "b");
  const command = ["batch", "rows.csv", "-t", "a,b", "--out", "out"];

  for (const { at, open } of kills) {
    const running = own.start(command);
    const held = () => Math.min(a.log.length, b.log.length) === at + 1;
    await expect.poll(() => held() || running.child.exitCode !== null, { timeout: count * 6000 }).toBe(true);
    expect(running.child.exitCode, running.stderr()).toBeNull();
    await expect.poll(() => results(own, "out").filter(({ status }) => status === "complete").length).toBe(at * 2);
    const pid = Number(await own.pid());
    process.kill(pid, "SIGKILL");
    await Promise.all([running.done, until(() => !isAlive(pid), "the app to end")]);
    open();
  }

  expectFailure(await own.run(command), "E011", "usage limit", "pending");
  const pending = results(own, "out").filter(({ status }) => status !== "complete");
  expect(pending.map(({ target, status, prompt }) => [target, status, prompt])).toEqual(
    prompts.slice(refusedAt).map((prompt) => ["b", "pending", prompt]),
  );

  expect(await own.json(command)).toMatchObject({ sent: count - refusedAt, counts: { complete: count * 2 } });
  expect([answered(a), answered(b)]).toEqual([prompts, prompts]);
  const rows = results(own, "out");
  expect(rows.map(({ id, target, reply, conversation_url }) => [id, target, reply, conversation_url])).toEqual(
    prompts.flatMap((prompt, at) =>
      Object.entries({ a, b }).map(([name, site]) => {
        const { conversationId } = site.log.findLast(({ text }) => text === prompt)!;
        return [String(at + 1), name, `${name} on ${prompt}`, `${site.url}/c/${conversationId}`];
      }),
    ),
  );
  expect(new Set(rows.map((row) => row.conversation_url)).size).toBe(count * 2);
  for (const { reply, reply_file } of rows) expect(read(own, "out", reply_file)).toBe(`${reply}\n`);
}, 1_500_000);

describe.concurrent("batch", () => {
  test("fills a template, attaches files beside the input, and notices a changed input", async ({ target }) => {
    const { site, run, json } = await target({ respond: (prompt) => `=${prompt}` });
    bridge.file("in/notes.txt", "Some notes");
    const write = (rows: string) => bridge.file("in/rows.csv", `Title;Status;attach\r\n${rows}`);
    const command = ["batch", "in/rows.csv", "--out", "templated", "--template", "Sum up {{title}}"];

    write("Emma;new;\r\nKim;old;missing.txt");
    expectFailure(await run(command), "E014", "line 3", "missing.txt");
    write("Emma;new;\r\nKim;old;notes.txt");
    await json(command);
    expect(site.log.map(({ attachments }) => attachments.map(({ bytes }) => String(bytes)))).toEqual([
      [],
      ["Some notes"],
    ]);
    expect(parse(read(bridge, "templated", "results.csv"), { columns: true })).toMatchObject([
      { title: "Emma", input_status: "new", status: "complete", reply: "'=Sum up Emma" },
      { title: "Kim", input_status: "old", status: "complete", reply: "'=Sum up Kim" },
    ]);

    write("Ivanhoe;new;\r\nKim;old;notes.txt");
    expectFailure(await run(command), "E014", "row 1", "--resend changed");
    expect(await json([...command, "--resend", "changed"])).toMatchObject({ sent: 1 });
    expect(site.prompts).toEqual(["Sum up Emma", "Sum up Kim", "Sum up Ivanhoe"]);
  });

  test("keeps a second run out, and marks an interrupted row that the site no longer has", async ({ target }) => {
    const { site, run, start, ok } = await target();
    const command = ["batch", bridge.file("lost.txt", "First\nSecond"), "--out", "lost"];
    site.reply(["Half ", { until: gate().opened }]);
    const running = start(command);
    await site.received();
    expectFailure(await run(command), "E005", "Another batch");
    running.child.kill("SIGINT");
    await running.done;
    const [lost] = site.conversations;

    site.intercept = ({ url }, response) => url === `/c/${lost.id}` && Boolean(response.writeHead(404).end("Gone"));
    expectFailure(await run(command), "E012", "1 complete, 1 unsure");
    site.intercept = undefined;
    lost.turns[0].text = "Something else";
    expectFailure(await run(command), "E012", "--resend unsure");
    expect([site.prompts, statuses("lost")]).toEqual([
      ["First", "Second"],
      ["unsure", "complete"],
    ]);
    await ok([...command, "--resend", "unsure"]);
    expect(site.prompts).toEqual(["First", "Second", "First"]);
  });

  test("goes on past a reply that times out, and fetches the rest of it next time", async ({ target }) => {
    const { site, run, ok } = await target();
    const command = ["batch", bridge.file("slow.txt", "Slow\nQuick"), "--out", "slow"];
    const hold = gate();
    site.reply(["Half ", { until: hold.opened }, "and half"], [{ whole: "At once" }]);
    expectFailure(await run([...command, "--timeout", "5"]), "E012");
    expect(statuses("slow")[0]).toBe("partial");
    hold.open();
    await ok(command);
    expect(results(bridge, "slow").map(({ reply }) => reply)).toEqual(["Half and half", "At once"]);
    expect(site.prompts).toEqual(["Slow", "Quick"]);
  });
});
