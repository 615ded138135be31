import { afterAll, beforeAll, expect, test } from "vitest";
import { startPageScript } from "../page-script";

let script;
beforeAll(async () => {
  script = await startPageScript();
}, 120_000);
afterAll(() => script?.close());

const html =
  '<h1>Demo</h1><div id="log"></div><div><textarea style="width:600px"></textarea><button>Send</button></div>';
const prompt = "Explain this error";
const reply = "It is a rate limit error, so wait.";

/** Plays an exchange, drawing the whole thread anew for each word, and returns what the page then reports. */
async function play(asked, answered) {
  const { page, call, look } = await script.open(html, { learning: true });
  await call("examine", []);
  await call("expectPrompt", { prompt, files: [] });
  const draw = (markup) => page.evaluate((given) => (document.getElementById("log").innerHTML = given), markup);
  const words = reply.split(" ");
  let report;
  for (let count = 0; count <= words.length; count++) {
    await draw(asked.replace("$", prompt) + answered.replace("$", words.slice(0, count).join(" ")));
    report = await look();
  }
  return { report, call };
}

async function exchange(asked, answered) {
  const { report } = await play(asked, answered);
  return { turns: report.turns.map(({ role, blocks }) => [role, blocks[0]?.text]), errors: report.signals.errors };
}

test.each([
  ["names in bold", "<div><b>You:</b> <span>$</span></div>", "<div><b>Zed:</b> <span>$</span></div>"],
  [
    "only hashed classes",
    '<div class="css-u1u2u"><div class="css-n4m3e">Sam</div><div class="css-t3x7t">$</div></div>',
    '<div class="css-a1a2a"><div class="css-n4m3e">Nova</div><div class="css-t3x7t">$</div></div>',
  ],
  [
    "a model's name over the reply alone",
    '<div class="flex justify-end"><div>$</div></div>',
    '<div class="flex justify-start"><div class="font-bold">Nova 2</div><div class="mt-1">$</div></div>',
  ],
  [
    "rows that are all alike",
    '<div class="row"><div class="hd">Sam 10:02</div><div class="tx">$</div></div>',
    '<div class="row"><div class="hd">Helper 10:02</div><div class="tx">$</div><div>Was this helpful?</div></div>',
  ],
  [
    "turns that are alerts",
    '<div class="Message right"><div role="alert"><p>$</p></div></div>',
    '<div class="Message left"><div role="alert"><p>$</p></div></div>',
  ],
])("an exchange is read on a page with %s", async (_, asked, answered) => {
  expect(await exchange(asked, answered)).toEqual({
    turns: [
      ["user", prompt],
      ["assistant", reply],
    ],
    errors: [],
  });
});

test("a class that counts the turns is not learned", async () => {
  const { page, call, look } = await script.open(html, { learning: true });
  await call("examine", []);
  await call("expectPrompt", { prompt, files: [] });
  const rows = `<div class="message-1 near-side">${prompt}</div><div class="message-2 far-side"></div>`;
  await page.evaluate((given) => (document.getElementById("log").innerHTML = given), rows);
  for (const word of reply.split(" ")) {
    await page.evaluate((given) => document.querySelector(".far-side").append(`${given} `), word);
    await look();
  }
  expect((await call("lessons", { complete: true })).found.message_blocks).toEqual([".near-side, .far-side"]);
});

test("a banner that grows after the prompt is not its reply", async () => {
  expect(await exchange("<div><p>$</p></div>", '<div role="alert">$</div>')).toEqual({ turns: [], errors: [reply] });
});

test("a button that reads Stop only meanwhile is the spinner until it reads Send again", async () => {
  const { page, call, look } = await script.open(html, { learning: true });
  await call("examine", []);
  await call("expectPrompt", { prompt, files: [] });
  for (const text of ["Stop", "Send"]) {
    await page.evaluate((given) => (document.querySelector("button").textContent = given), text);
    expect((await look()).signals.spinner).toBe(text === "Stop");
  }
});

test("a greeting in the same markup as every turn is no part of the exchange", async () => {
  const row = (sender, text) =>
    `<div class="message"><span class="sender">${sender}</span><div class="content">${text}</div></div>`;
  const { page, call, look } = await script.open(html.replace("</div>", `${row("Bot", "Hi!")}</div>`), {
    learning: true,
  });
  await call("examine", []);
  await call("expectPrompt", { prompt, files: [] });
  await page.evaluate(
    (rows) => document.getElementById("log").insertAdjacentHTML("beforeend", rows),
    row("You", prompt) + row("Bot", ""),
  );
  const roles = new Map();
  for (const word of reply.split(" ")) {
    await page.evaluate((given) => document.querySelector(".message:last-child .content").append(`${given} `), word);
    for (const { ref, role } of (await look()).turns) roles.set(ref, role);
  }
  expect([...roles.values()]).toEqual(["assistant", "user", "assistant"]);
});

test("a hidden spinner is not counted as matching", async () => {
  const { call } = await script.open(`${html}<div class="spin" hidden></div>`, { selectors: { spinner: [".spin"] } });
  expect((await call("examine", ["spinner"])).matches).toEqual({ spinner: 0 });
});

test("the header of a code block that is most of the reply is not taken for a caption", async () => {
  const code = '<div class="frame"><div class="top">sql</div><div><pre><code>$</code></pre></div></div>';
  const { turns } = await exchange(
    '<div class="ours">$</div>',
    `<div class="theirs"><div><p>So:</p>${code}</div></div>`,
  );
  expect(turns[1]).toEqual(["assistant", `So:\n\n\`\`\`sql\n${reply}\n\`\`\``]);
});

test("a prompt's paragraph is not learned as what marks a prompt", async () => {
  const { call } = await play(
    '<div><div class="markdown"><div class="para">$</div></div></div>',
    '<div><div class="markdown"><pre><code>$</code></pre></div></div>',
  );
  const { found } = await call("lessons", { complete: true });
  expect(found.message_blocks).toBeDefined();
  expect(JSON.stringify(found)).not.toContain("para");
});
