import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, test } from "vitest";
import { textOf } from "../../../src/shared/content";
import { preset, site, useReader } from "./reader";

const reader = useReader();
const text = async (html, config) => textOf((await reader.read(html, config))[0].blocks);
const fixtures = join(import.meta.dirname, "fixtures");

test.each(readdirSync(fixtures).filter((name) => name.endsWith(".html")))(
  "%s reads as its Markdown file",
  async (name) => {
    const file = (path) => readFileSync(join(fixtures, path), "utf8");
    expect(`${await text(file(name))}\n`).toBe(file(name.replace(/html$/, "md")));
  },
);

test.each([
  "<span>…</span>",
  '<div class="avatar">A</div>',
  '<div class="wait">One moment</div>',
  "<button>Copy</button>",
])("a turn with only %s has no text", async (html) =>
  expect(await text(`<div class="turn">${html}</div>`, site({ spinner: ".wait" }))).toBe(""),
);

test.each(["12:30", "A", "Thinking", "."])("the reply %s is kept", async (reply) => {
  expect(await text(`<div class="turn"><div>${reply}</div></div>`)).toBe(reply);
});

test.each([
  ["a span", '<span class="ui-inline-code">len</span>'],
  ["a block", '<code style="display:block">len</code>'],
  ["a pre", "<pre><code>len</code></pre>"],
  [
    "a framed block",
    '<div><div>text<button>Copy</button></div><pre><code class="language-text">len</code></pre></div>',
  ],
])("code in a sentence is inline when drawn as %s", async (_, code) => {
  expect(await text(`<div class="turn"><ul><li>Call ${code} on it</li></ul></div>`)).toBe("- Call `len` on it");
});

test("a one-line block in a list item stays a block", async () => {
  expect(await text('<div class="turn"><ul><li>Run:\n<pre><code>ls</code></pre>\n</li></ul></div>')).toContain("```");
});

test("an editor's empty last line is no part of the code", async () => {
  const lines = '<div class="cm-content"><div>run()</div><div><br></div></div>';
  expect(await text(`<div class="turn"><div class="cm-editor">${lines}</div></div>`)).toBe("```\nrun()\n```");
});

test("a fence that is drawn as inline code is a block", async () => {
  expect(await text('<div class="turn"><p>Run:</p><code class="language-sh">cd a\n  ls\n</code></div>')).toBe(
    "Run:\n\n```sh\ncd a\n  ls\n```",
  );
});

test("lines that draw their own numbers are kept, though blank or all digits", async () => {
  const lines = ["sum", "\n", "42"].map(
    (line) => `<span class="before:select-none" style="display:block">${line}</span>`,
  );
  expect(await text(`<div class="turn"><pre><code>${lines.join("")}</code></pre></div>`)).toBe("```\nsum\n\n42\n```");
});

test.each([
  [
    "a toolbar",
    '<div><div role="toolbar"><b class="sample-lang">Ruby</b> 1 line</div><pre><code>p 1</code></pre></div>',
  ],
  ["a highlighter's class", '<pre><code class="hljs ruby">p 1</code></pre>'],
  ["an attribute", '<code-sample language="ruby"><pre><code>p 1</code></pre></code-sample>'],
])("a language is read from %s", async (_, code) => {
  expect(await text(`<div class="turn"><p>Run:</p>${code}</div>`)).toBe("Run:\n\n```ruby\np 1\n```");
});

const body = "<tbody><tr><td>Oak</td></tr></tbody>";
test.each([
  ["a head that is hidden", `<table><thead hidden><tr><th>Tree</th></tr></thead>${body}</table>`],
  ["headings that are buttons", `<table><tr><th><button>Tree</button></th></tr>${body}</table>`],
  ["a button beside a heading", `<table><tr><th><span>Tree</span><button>Sort</button></th></tr>${body}</table>`],
  [
    "a pager",
    `<div><table><tr><th>Tree</th></tr>${body}</table><div class="grid-pagination">1 of 1<ul><li><a>1</a></li></ul></div></div>`,
  ],
])("a table is read with %s", async (_, table) => {
  expect(await text(`<div class="turn"><p>See:</p>${table}<p>Done.</p></div>`)).toBe(
    "See:\n\n| Tree |\n| --- |\n| Oak |\n\nDone.",
  );
});

test.each([
  ["a button", '<button data-href="http://a.test/">this</button>'],
  ["bold", '<span class="ui-link" style="font-weight:600"><a href="http://a.test/">this</a></span>'],
])("a link that is drawn as %s is a plain link", async (_, link) => {
  expect(await text(`<div class="turn"><p>${link}</p></div>`)).toBe("[this](http://a.test/)");
});

test.each([
  ["tight where they have no margins", "0", "", "- a\n- b"],
  ["loose where they have margins", "8px", "", "- a\n\n- b"],
  ["loose where the renderer marks them so", "0", "\n", "- a\n\n- b"],
])("items in paragraphs are %s", async (_, margin, gap, expected) => {
  const items = ["a", "b"].map((item) => `<li><p style="margin:${margin}">${item}</p>${gap}</li>`);
  expect(await text(`<div class="turn"><ul>${items.join("")}</ul></div>`)).toBe(expected);
});

test.each([
  ["a box with a size in its class", '<h2>Plan</h2><div class="rounded-md"><ul><li>Go</li></ul></div>'],
  [
    "a class like a label's",
    '<div class="ui-markdownRender"><h2 class="ui-header">Plan</h2><ul><li>Go</li></ul></div>',
  ],
])("an opening heading is kept despite %s", async (_, reply) => {
  expect(await text(`<div class="turn">${reply}</div>`)).toBe("## Plan\n\n- Go");
});

test("a list with code in an item is loose, though its paragraphs have no margins", async () => {
  const list = '<ul><li><p style="margin:0">Run</p><pre><code>ls</code></pre></li></ul>';
  expect(await text(`<div class="turn">${list}</div>`)).toBe("- Run\n\n  ```\n  ls\n  ```");
});

test.each([
  ["", true],
  ["disabled", undefined],
])("a table is partial only if its pager leads on: next page %s", async (state, partial) => {
  const pager = `<div class="pager"><button aria-label="Next page" ${state}></button></div>`;
  const [turn] = await reader.read(`<div class="turn"><div><table>${body}</table>${pager}</div></div>`);
  expect(turn.blocks[0].partial).toBe(partial);
});

test("words in a one-pixel box are for screen readers", async () => {
  const speck = '<p style="position:absolute;width:1px;height:1px;overflow:hidden">A new message has come.</p>';
  expect(await text(`<div class="turn">${speck}<p>Hello.</p></div>`)).toBe("Hello.");
});

test("a prompt stays as typed, even in a button", async () => {
  expect(
    await text('<div class="turn user"><button><span style="white-space:pre-wrap">*a*  b\n  c</span></button></div>'),
  ).toBe("*a*  b\n  c");
});

test("generated Markdown reads back as the same document", async () => {
  const word = fc.constantFrom(
    ..."a snake_case 2 * $5 a<b [x] \\* \\_a\\_ \\` \\# 1\\. \\- &amp;amp; \\<i> \\\\ 語 \\| \\[a\\](b)".split(" "),
  );
  const words = fc.array(word, { minLength: 1, maxLength: 4 }).map((list) => list.join(" "));
  const marked = words.chain((w) =>
    fc.constantFrom(w, `**x ${w} x**`, `*x ${w} x*`, `~~x ${w} x~~`, "`` a`b ``", `[x ${w} x](http://a.test/b_c)`),
  );
  const line = fc.array(marked, { minLength: 1, maxLength: 3 }).map((list) => `x ${list.join(" ")}`);
  const block = fc
    .tuple(line, line)
    .chain(([a, b]) =>
      fc.constantFrom(
        `${a}\n${b}`,
        `\\# ${a}`,
        `## ${a}`,
        `> ${a}\n>\n> - ${b}`,
        `- ${a}\n  1. ${b}\n- [x] z`,
        `3. ${a}\n\n4. ${b}`,
        "---",
        `| ${a} | h |\n| --- | :-: |\n| ${b} | c |`,
        `\`\`\`\`js\n  ${a}\n\n\`\`\`\n\`\`\`\``,
      ),
    );
  const render = (markdown) => micromark(markdown, { extensions: [gfm()], htmlExtensions: [gfmHtml()] });
  const property = fc.asyncProperty(fc.array(block, { minLength: 1, maxLength: 4 }), async (blocks) => {
    const html = render(`Start.\n\n${blocks.join("\n\n")}`);
    expect(render(await text(`<div class="turn">${html}</div>`))).toBe(html);
  });
  await fc.assert(property, { seed: 3, numRuns: process.env.BRIDGE_TEST_LONG ? 1000 : 100, endOnFailure: true });
});

const captures = join(import.meta.dirname, "../../../../shared/captures");
describe.skipIf(!existsSync(captures))("saved pages", () => {
  const pages = existsSync(captures) ? JSON.parse(readFileSync(join(captures, "manifest.json"), "utf8")) : [];
  test.each(pages)("$file gives its turns", async ({ file, user_turns, assistant_turns, has }) => {
    const html = readFileSync(join(captures, file), "utf8").replace(/<script.*?<\/script>/gs, "");
    const turns = await reader.read(html, preset(file.split("/")[0]));
    const of = (role) => turns.filter((turn) => turn.role === role && textOf(turn.blocks));
    expect([of("user").length, of("assistant").length]).toEqual([user_turns, assistant_turns]);
    const replies = textOf(of("assistant").flatMap((turn) => turn.blocks));
    expect(replies).not.toMatch(/^(Copy|Run|.* said:?)$/m);
    if (has.includes("code blocks")) expect(replies).toMatch(/^```\w+$/m);
    if (has.includes("math")) expect(replies).toMatch(/\$[^$]*\\[a-z]+[^$]*\$/);
    if (has.includes("tables") && assistant_turns) expect(replies).toMatch(/^\| :?---/m);
  });
});

describe("current layouts with no saved page", () => {
  test.each(
    Object.entries({
      grok: `<div data-testid="user-message"><h2 class="sr-only">You</h2><p>Hi</p></div><div data-testid="assistant-message">
      <div data-testid="conversation-trace-slot">Hm</div><div class="response-content-markdown"><p>See <a href="http://a.test/">a</a></p>
      <div data-markdown-code data-code-card><div><bdi>Python</bdi><button>Copy</button></div><pre><code>x = 1</code></pre></div></div></div>`,
      perplexity: `<div class="group/user-bubble"><div data-renderer="lm">Hi</div></div><div data-workflow-final-text><div class="prose">
      <p>See<span data-pplx-citation-url="http://a.test/">a<span>+1</span></span></p>
      <pre><div data-testid="code-language-indicator">python</div><code>x = 1</code></pre></div></div>`,
    }),
  )("%s", async (name, html) => {
    expect((await reader.read(html, preset(name))).map(({ role, blocks }) => [role, textOf(blocks)])).toEqual([
      ["user", "Hi"],
      ["assistant", "See [a](http://a.test/)\n\n```python\nx = 1\n```"],
    ]);
  });
});

test("short lines of a plain reply are not taken for labels", async () => {
  expect(await text('<div class="turn"><div>Red</div><div>Green</div><div>Blue</div></div>')).toBe("Red\nGreen\nBlue");
});
