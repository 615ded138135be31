// The parts of a whole application that an added site learns, and the traps in finding them.
import { afterAll, beforeAll, expect, test } from "vitest";
import { startPageScript } from "../page-script";

let script;
beforeAll(async () => {
  script = await startPageScript();
}, 120_000);
afterAll(() => script?.close());

const composer = '<div id="bar"><textarea style="width:600px"></textarea><button>Send</button></div>';
const words = "It is a rate limit error, so wait.".split(" ");
const mine = (text) => `<div class="user-turn">${text}</div>`;
const theirs = (text, rest = "") => `<div class="bot-turn"><div class="prose"><p>${text}</p></div>${rest}</div>`;

/** An added site. `ask` plays an exchange in which `reply(text, ended)` is drawn anew for each word. */
async function added(html = "", selectors = {}) {
  const { page, call, look } = await script.open(`${html}<main><div id="log"></div>${composer}</main>`, {
    learning: true,
    selectors,
  });
  await call("examine", []);
  const turns = new Map();
  let order = [];
  const read = async () => {
    const report = await look();
    for (const { ref, role, blocks } of report.turns) turns.set(ref, [role, blocks[0]?.text]);
    order = report.order ?? order;
    return report;
  };
  const append = (markup) => page.evaluate((given) => window.log.insertAdjacentHTML("beforeend", given), markup);
  async function ask(prompt, reply = (text) => theirs(text), { asked = mine, files = [], streams = true } = {}) {
    await call("expectPrompt", { prompt, files });
    await page.evaluate(() => document.querySelector(".files")?.replaceChildren());
    await append(asked(prompt));
    await read();
    const counts = !reply ? [] : streams ? [...words.keys(), words.length] : [words.length];
    for (const count of counts) {
      if (count !== counts[0]) await page.evaluate(() => window.log.lastElementChild.remove());
      await append(reply(words.slice(0, count + 1).join(" "), count === words.length));
      await read();
    }
    return call("lessons", { complete: Boolean(reply) });
  }
  const textsOf = (css) => page.locator(css).allTextContents();
  return { page, call, read, ask, textsOf, turns: () => order.map((ref) => turns.get(ref)) };
}

const toolbar = '<div class="tools" style="opacity:0"><button aria-label="Copy"></button></div>';
const atTheEnd = (text, ended) => theirs(text, ended ? toolbar : "");

test("a toolbar that ends two replies is the done marker, and a code block's Copy doesn't pass for it", async () => {
  const { page, ask } = await added();
  expect((await ask("First", atTheEnd)).proved.done_marker).toBeUndefined();
  const [marker] = (await ask("Second", atTheEnd)).proved.done_marker;
  await ask("Third", (text) => theirs(`${text}</p><div><button aria-label="Copy"></button><pre>x</pre></div><p>`));
  const marked = await page.locator(".bot-turn").evaluateAll((turns, css) => turns.map((t) => t.matches(css)), marker);
  expect(marked).toEqual([true, true, false]);
});

test.each([
  ["shows from the first word", [(text) => theirs(text, toolbar), (text) => theirs(text, toolbar)], true],
  ["ends only one reply", [atTheEnd, (text) => theirs(text)], true],
  ["comes early in the second reply", [atTheEnd, (text) => theirs(text, toolbar)], true],
  ["was never seen missing, because no reply streamed", [atTheEnd, atTheEnd], false],
])("a toolbar that %s is no done marker", async (_, replies, streams) => {
  const { ask } = await added("", { message_blocks: [".user-turn, .bot-turn"] });
  for (const [at, reply] of replies.entries())
    expect((await ask(`Prompt ${at}`, reply, { streams })).proved.done_marker).toBeUndefined();
});

test("New chat, the model picker and the sidebar are told from their neighbours", async () => {
  const { ask, textsOf } = await added(`
    <aside><button aria-label="New temporary chat">?</button><button id="new-chat-button">+</button>
      <ul class="links"><li><button>Projects</button></li></ul>
      <section><h2>Recent chats</h2><ul class="rows"><li><button>New chat about cats</button></li><li><button>Dogs</button></li></ul>
        <button>Clear all</button></section>
      <button>Sign out</button></aside>
    <header><button aria-haspopup="menu" class="pick">nova-7b</button>
      <button aria-haspopup="menu" aria-label="Model settings">default</button>
      <select aria-label="Language"><option>en-GB</option></select></header>`);
  const { proved } = await ask("Hello");
  expect(await textsOf(proved.new_chat[0])).toEqual(["+"]);
  expect(await textsOf(proved.model_picker[0])).toEqual(["nova-7b"]);
  expect(await textsOf(proved.sidebar_links[0])).toEqual(["New chat about cats", "Dogs"]);
});

test("a page that has none of them learns none", async () => {
  const { ask } = await added('<nav><button>Clear</button><button aria-haspopup="menu">Help</button></nav>');
  expect((await ask("Hello")).proved).toEqual({});
});

test("the chip of a file that was sent is known the next time, with its Remove button", async () => {
  const { page, call, ask } = await added();
  const attach = (name) =>
    page.evaluate((given) => {
      if (!document.querySelector(".files")) window.bar.insertAdjacentHTML("afterbegin", '<div class="files"></div>');
      document.querySelector(".files").innerHTML = `<div class="pill"><span>${given}</span><button>×</button></div>`;
    }, name);
  await attach("notes.txt");
  await ask("Read this", undefined, { files: ["notes.txt"] });
  await attach("other.pdf");
  expect((await call("attachments")).chips).toEqual([
    { ref: expect.any(Number), text: "other.pdf×", remove: expect.any(Number) },
  ]);
});

test.each([
  ["a splash screen", "Starting…", "disabled"],
  ["a dialog", "<button>Agree</button>", "ready"],
])("%s that covers the composer is told from the other", async (_, content, state) => {
  const { page, read } = await added(`<div id="cover" style="position:fixed;inset:0;background:#111">${content}</div>`);
  expect((await read()).signals.composer).toBe(state);
  await page.evaluate(() => window.cover.remove());
  expect((await read()).signals.composer).toBe("ready");
});

const row = (user, text) =>
  `<div class="mes" is_user="${user}"><input type="checkbox"><div class="blk"><div class="top">` +
  `<input type="checkbox"><span>${user ? "Sam" : "Nova"}</span> <small>25 December 2026 7:19 PM</small></div>` +
  `<div class="mes_text"><p>${text}</p></div><div class="tally">12 tokens, 3.1 s</div></div></div>`;

test.each(["display:none", "visibility:hidden"])(
  "a template with %s, authors, times and checkboxes are no part of the thread",
  async (style) => {
    const { ask, turns } = await added(`<div id="row_template" style="${style}">${row(false, "{text}")}</div>`);
    const asked = (text) => row(true, text);
    await ask("First", (text) => row(false, text), { asked });
    await ask("Unanswered", null, { asked });
    await ask("Third", (text) => row(false, text), { asked });
    const reply = ["assistant", words.join(" ")];
    expect(turns()).toEqual([["user", "First"], reply, ["user", "Unanswered"], ["user", "Third"], reply]);
  },
);

test("an unanswered prompt doesn't swap the roles when turns that are all alike are drawn anew", async () => {
  const { page, ask, read, turns } = await added();
  const plain = (text) => `<div class="row">${text}</div>`;
  await ask("First", plain, { asked: plain });
  await ask("Unanswered", null, { asked: plain });
  await ask("Third", plain, { asked: plain });
  await page.evaluate(() => (window.log.innerHTML += ""));
  await read();
  expect(turns().map(([role]) => role)).toEqual(["user", "assistant", "user", "user", "assistant"]);
});
