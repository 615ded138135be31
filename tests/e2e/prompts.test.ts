import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const noDisplay = { env: { DISPLAY: undefined, WAYLAND_DISPLAY: undefined } };
const respond = () => "Got it.";

describe.concurrent("files", () => {
  test("that a shell expands after -f or --attach are all files", async ({ target }) => {
    const { site, name } = await target({ respond });
    for (const file of ["a.ts", "b.ts"]) bridge.file(`expanded/${file}`, `// ${file}`);
    const asked = await bridge.shell(
      `cd expanded && ai-cli-bridge ask -t ${name} --attach *.ts Read && ai-cli-bridge ask -t ${name} -s Briefly. -f *.ts Review`,
    );
    expect(asked.code, asked.stderr).toBe(0);
    expect(site.log).toMatchObject([
      { text: "Read", attachments: [{ name: "a.ts" }, { name: "b.ts" }] },
      { text: "Briefly.\n\nReview\n\nFile: a.ts\n```ts\n// a.ts\n```\n\nFile: b.ts\n```ts\n// b.ts\n```" },
    ]);
  });

  test("past the site's limit go as one bundle, and a dry run lists them with no display", async ({ target }) => {
    const { site, ok, run } = await target({ respond }, { max_prompt_chars: 500 });
    bridge.file("big/words.txt", "word ".repeat(200));
    expect(await ok(["ask", "--dry-run", "-f", "big", "Read"], noDisplay)).toMatch(/1000 +~\d+ +big\/words.txt/);
    expectFailure(await run(["ask", "-f", "big/*.md", "Read"]), "E014", "matches no files");
    await ok(["ask", "-f", "big", "Read"]);
    expect(site.log).toMatchObject([
      { text: expect.stringMatching(/^Read\n\n.*files\.md/), attachments: [{ name: "files.md" }] },
    ]);
    expect(String(site.log[0].attachments[0].bytes)).toContain(
      `File: big/words.txt\n\`\`\`txt\n${"word ".repeat(200)}`,
    );
    expect(readdirSync(bridge.path("cache", "bundles"))).toEqual([]);
  });
});

describe.concurrent("answers", () => {
  test("to a template that was made with `templates edit` come from its target", async ({ target }) => {
    const { site, name } = await target({ respond });
    const source = bridge.file("greet-source.md", `---\ntargets: ${name}\n---\nGreet {{who}}: {{input}}`);
    await bridge.ok(["templates", "edit", "greet"], { env: { VISUAL: `cp ${source}` } });
    expect(await bridge.ok(["templates"])).toMatch(/greet +who, input/);
    expectFailure(await bridge.run(["ask", "-T", "greet", "Hi"]), "E014", "who");
    await bridge.ok(["ask", "-T", "greet", "-p", "who=a=b"], { stdin: "Hi\n" });
    expect(site.prompts).toEqual(["Greet a=b: Hi"]);
  });

  test("with a schema are only the JSON, and are asked for again only with --retries", async ({ target }) => {
    const { site, run, ok } = await target();
    const schema = bridge.file("schema.json", '{"properties": {"count": {"type": "integer"}}, "required": ["count"]}');
    const [wrong, right] = ['"two"', "2"].map((count) => `Sure:\n\n\`\`\`json\n{"count": ${count}}\n\`\`\``);
    site.reply(wrong, wrong, right);
    const failed = await run(["ask", "--schema", schema, "Count"]);
    expectFailure(failed, "E007", "/count must be integer");
    expect([failed.stdout, site.log.length]).toEqual(["", 1]);
    expect(await ok(["ask", "--schema", schema, "--retries", "2", "Count"])).toBe('{"count": 2}\n');
    expectFailure(await run(["ask", "--schema", bridge.file("bad.json", "{"), "Count"]), "E014", "bad.json");
    expect(site.prompts.slice(2)).toEqual([expect.stringContaining("/count must be integer")]);
  });

  test("come as plain text, as one language's code, or as files", async ({ target }) => {
    const { site, ok, name } = await target();
    const text = "**Run** this:\n\n```sh\nmake\n```\n\n```python\nprint(1)\n```";
    site.reply(text, [text, { artifact: { title: "Page", html: "<p>Hi</p>" } }, { image: "/image.png" }]);
    expect(await ok(["ask", "--plain", "How?"])).toBe("Run this:\n\nmake\n\nprint(1)\n");
    expect(await ok(["extract", "last", "--code", "1"])).toBe("make\n");
    expect(await ok(["ask", "--code", "--lang", "py", "--out", "saved", "How?"])).toBe("print(1)\n");
    const files = readdirSync(join(bridge.dir, "saved"));
    expect(files).toEqual([expect.stringMatching(/\.1-page\./), expect.stringMatching(/\.2-.*\.png$/), `${name}.md`]);
    expect(readFileSync(join(bridge.dir, "saved", `${name}.md`), "utf8")).toBe(`${text}\n`);
  });

  test("from a group are merged by a judge, in a fresh conversation", async ({ target }) => {
    const groups = { groups: ["panel"] };
    const [a, b] = [await target({}, groups), await target({}, groups)];
    a.site.reply("Red.", "They differ.");
    b.site.reply("Blue.");
    expect(await bridge.ok(["ask", "-t", "panel", "--judge", a.name, "Which colour?"])).toBe("They differ.\n");
    const [first, verdict] = a.site.log;
    expect(verdict.text).toMatch(
      new RegExp(`Which colour\\?[^]*${a.name}:\n\`\`\`\nRed\\.[^]*${b.name}:\n\`\`\`\nBlue\\.`),
    );
    expect(verdict.conversationId).not.toBe(first.conversationId);

    b.site.reply({ refuse: "Not now" });
    const alone = await bridge.run(["ask", "-t", "panel", "--judge", a.name, "Again?"]);
    expect(alone).toMatchObject({ code: 6, stdout: expect.stringContaining("You said: Again?") });
    expect([alone.stderr.includes("not asked to judge"), a.site.log.length]).toEqual([true, 3]);
  });
});
