import { afterAll, expect, test } from "vitest";
import { startPageScript } from "../page-script";

const { open, close } = await startPageScript();
afterAll(close);

const section = (n) =>
  `<h2>Part ${n}</h2><p id=p${n}>Some <b>bold</b> words, and enough of them to make the reply a long one.</p>
  <ul><li><input type=checkbox checked> Done</li><li>Open</li></ul><ul><li>Next</li></ul><pre><code>f(${n})</code></pre>`;
const html = `<style></style><div class=user>Go</div><div class=reply id=reply>${Array.from({ length: 30 }, (_, n) => section(n)).join("")}</div>`;
const config = { selectors: { message_blocks: [".user, .reply"], user_blocks: [".user"] } };

async function growing() {
  const { page, look } = await open(html, config);
  await look();
  const after = async (change) => {
    const { turns } = await page.evaluate(`{ const report = bridge.call("nextReport"); ${change}; report }`);
    return turns.at(-1).blocks[0].text;
  };
  await after(`reply.insertAdjacentHTML("beforeend", "<p id=last>One</p>")`);
  return { page, look, after };
}

test("a long reply that is read only where it changed comes out as a fresh reading does", async () => {
  const { page, after } = await growing();
  let text;
  for (const change of [
    `last.append(" two")`,
    `p3.firstChild.data = "Other "`,
    `p5.remove()`,
    `p7.hidden = true`,
    `reply.querySelector("ul").insertAdjacentHTML("beforeend", "<li>Third</li>")`,
    `reply.querySelector("code").append("\\ng()")`,
  ])
    text = await after(change);
  const { look } = await open(await page.content(), config);
  expect(text).toBe((await look()).turns.at(-1).blocks[0].text);
});

test("unchanged blocks are not read again, until main asks", async () => {
  const { look, after } = await growing();
  const count = (text) => text.match(/bold/g).length;
  // No mutation comes with this rule, so only a full reading can see what it hides.
  expect(count(await after(`document.styleSheets[0].insertRule("#p1 { display: none }"); last.append(" two")`))).toBe(
    30,
  );
  expect(count((await look()).turns.at(-1).blocks[0].text)).toBe(29);
});
