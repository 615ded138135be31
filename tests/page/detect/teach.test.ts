import { afterAll, beforeAll, expect, test } from "vitest";
import { startPageScript } from "../page-script";

let script;
beforeAll(async () => {
  script = await startPageScript();
}, 120_000);
afterAll(() => script?.close());

const exchange = (number) => `
  <div class="flex justify-end"><span class="x9f3k2">Question ${number}</span></div>
  <div class="flex justify-start"><div><p>Answer ${number}</p><p>More</p></div></div>`;
const html = `
  <div id="log" style="margin-top:80px">${exchange(1)}${exchange(2)}</div>
  <div><textarea></textarea><button>+</button><button onclick="document.title = 'pressed'">Go</button></div>`;

async function point(page, ...selectors) {
  for (const selector of selectors) {
    const { x, y, height } = await page.locator(selector).boundingBox();
    await page.mouse.click(x + 4, y + height / 2);
  }
}

test("four clicks give selectors for every turn, and press nothing", async () => {
  const { page, call, look } = await script.open(html, {});
  const lesson = call("teach");
  await page.waitForSelector("html > div", { state: "attached" });
  await point(page, "textarea", "text=Go", "text=Question 1", "text=Answer 1");
  await page.keyboard.press("Enter");
  const selectors = await lesson;

  expect(await page.title()).toBe("");
  expect(await page.locator(selectors.send_button[0]).allTextContents()).toEqual(["Go"]);
  await call("configure", { selectors, message_id: [], heading_shift: 0 });
  expect((await look()).turns.map(({ role, blocks }) => `${role}: ${blocks[0].text}`)).toEqual([
    "user: Question 1",
    "assistant: Answer 1\n\nMore",
    "user: Question 2",
    "assistant: Answer 2\n\nMore",
  ]);
});

test("Escape saves nothing and gives the page back", async () => {
  const { page, call } = await script.open(html, {});
  const lesson = call("teach");
  await page.waitForSelector("html > div", { state: "attached" });
  await point(page, "textarea");
  await page.keyboard.press("Escape");
  expect(await lesson).toBeUndefined();
  await point(page, "text=Go");
  expect(await page.title()).toBe("pressed");
});
