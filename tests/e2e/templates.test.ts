import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect } from "vitest";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const noDisplay = { env: { DISPLAY: undefined, WAYLAND_DISPLAY: undefined } };
const save = (name: string, text: string) => {
  mkdirSync(bridge.path("templates"), { recursive: true });
  writeFileSync(bridge.path("templates", `${name}.md`), text);
};
const rating = "schema: { type: object, required: [stars], properties: { stars: { type: integer } } }";
const json = (value) => `\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;

describe.concurrent("a saved template", () => {
  test("is filled from a batch's cells, then -p, then its defaults", async () => {
    save("letter", "---\ninstructions: Be {{tone}}.\ndefaults: { tone: plain }\n---\nTo {{who}}: {{input}}");
    const check = (rows: string, ...flags: string[]) =>
      bridge.run(["batch", bridge.file("letters.csv", rows), "-T", "letter", "--check", ...flags], noDisplay);
    const rows = "Who;Prompt;Tone\nAda;Hi {{tone}};warm\n;Bye;\n";
    expect(JSON.parse((await check(rows, "-p", "who=all", "--json")).stdout)).toMatchObject([
      { prompt: "Be warm.\n\nTo Ada: Hi {{tone}}" },
      { prompt: "Be plain.\n\nTo all: Bye" },
    ]);
    expect((await check("who,input\nAda,Hi\n")).stdout).toContain("To Ada: Hi");
    expectFailure(await check(rows), "E014", 'line 3: "who" is empty');
    expectFailure(await check("who,prompt\nAda,\n"), "E014", 'line 2: "prompt" is empty');
    expectFailure(await check("prompt\nHi\n"), "E014", 'no column "who"');
    expectFailure(await check(rows, "-p", "woh=all"), "E014", 'no variable "woh"');
    expectFailure(await check(rows, "--template", "{{who}}"), "E014", "only one");
  });

  test("gives a batch its target, model and schema", async ({ target }) => {
    const { site, name } = await target({ models: ["Quick", "Deep"] });
    save("rate", `---\ntargets: ${name}\nmodel: Deep\n${rating}\n---\nRate {{input}}`);
    site.reply(`Here:\n\n${json({ stars: 4 })}`, json({ stars: "many" }), json({ stars: 2 }));
    const args = ["batch", bridge.file("books.txt", "Emma\nUlysses\n"), "-T", "rate", "--out", bridge.path("rated")];
    const read = (file: string) => readFileSync(bridge.path("rated", file), "utf8");
    const results = () =>
      read("results.jsonl")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    expectFailure(await bridge.run(args), "E012", "1 complete, 1 failed");
    expect(results()).toMatchObject([
      { status: "complete", reply: '{"stars":4}' },
      { status: "failed", reply: "", error: expect.stringContaining("/stars must be integer") },
    ]);
    expect(read(results()[1].reply_file)).toContain("many");
    await bridge.ok([...args, "--resend", "failed"]);
    expect(results()[1]).toMatchObject({ status: "complete", reply: '{"stars":2}' });
    expect(site.log).toHaveLength(3);
    expect(site.log[0]).toMatchObject({ text: expect.stringMatching(/^Rate Emma\n\nAnswer with/), model: "Deep" });
  });

  test("serves a flow's ask, whose variable then has the JSON's fields", async ({ target }) => {
    const { site, name } = await target();
    save("judge", `---\ntargets: ${name}\n${rating}\n---\nJudge {{book}}`);
    site.reply(json({ stars: 5 }));
    const flow = `steps:
  - ask:
    template: judge
    params: { book: "{{title}}" }
    as: verdict
  - ask: "{{verdict.stars}} stars"
    template: summary
    params: { length: 1.10 }
    target: ${name}
`;
    await bridge.ok(["run", bridge.file("judge.yaml", flow), "--var", "title=Emma"]);
    expect(site.prompts).toEqual([
      expect.stringMatching(/^Judge Emma\n/),
      expect.stringMatching(/in 1\.10\.[^]*\n5 stars$/),
    ]);
  });

  test("that a flow can't fill is refused with its line before any step", async ({ target }) => {
    const { site, run } = await target();
    const flow = `steps:
  - ask: First
  - ask: Second
    template: sumary
  - ask:
    template: summary
    params:
      lenght: short
  - ask: Fourth
    params: { length: short }
  - ask:
`;
    const refused = await run(["run", bridge.file("faulty.yaml", flow)]);
    for (const problem of [
      'line 4: There is no template "sumary"',
      "line 6: template summary needs a value for {{input}}",
      'line 8: template summary has no variable "lenght"',
      'line 10: "params": needs a "template"',
      'line 11: "ask": is empty',
    ])
      expectFailure(refused, "E014", problem);
    expect(site.prompts).toEqual([]);
  });
});
