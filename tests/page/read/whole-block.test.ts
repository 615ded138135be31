import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { wholeBlock } from "../../../src/main/reader/whole-block";
import { site, useReader } from "./reader";

const reader = useReader();
const gif = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

function scriptIn(frame) {
  const element = (ref) => frame.evaluateHandle((given) => window.reading.elementOf(given), ref);
  return {
    call: (name, params) => frame.evaluate(([call, given]) => window.reading.calls[call](given), [name, params]),
    frame: async (ref) => scriptIn(await (await element(ref)).contentFrame()),
    click: async (ref) => (await element(ref)).click(),
    press: (key) => reader.page.keyboard.press(key),
    resource: async () => undefined,
  };
}

async function complete(pages, selectors, interact = true) {
  const server = createServer((request, response) => {
    if (request.url === "/guarded") return response.end(request.headers.cookie ? Buffer.from(gif, "base64") : "no");
    response.writeHead(200, { "content-type": "text/html", "set-cookie": "in=1" });
    response.end(pages[request.url]?.replaceAll("OTHER", `http://localhost:${server.address().port}`));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  await reader.page.goto(`http://127.0.0.1:${server.address().port}/`);
  const config = site(selectors);
  const reach = { pane: scriptIn(reader.page), interact, signal: new AbortController().signal };
  const blocks = [];
  for (const block of (await reader.turns(config))[0].blocks) blocks.push(await wholeBlock(block, reach));
  return blocks;
}

const cards = `<div class="turn"><div class="card">One</div><div class="card">Two</div></div><aside hidden></aside><script>
  const panel = document.querySelector("aside");
  for (const card of document.querySelectorAll(".card")) card.onclick = () => {
    panel.hidden = false;
    setTimeout(() => (panel.innerHTML = "<h2>Text " + card.textContent + "</h2>"), 500);
  };
  onkeydown = () => (panel.hidden = true);</script>`;
const panels = { canvas_blocks: ".card", canvas_panel: "aside" };

test("each card gives its own panel, though the last one lingers, and the panel is closed again", async () => {
  expect((await complete({ "/": cards }, panels)).map((block) => block.source?.text)).toEqual([
    "## Text One",
    "## Text Two",
  ]);
  expect(await reader.page.isVisible("aside")).toBe(false);
});

test("a card stays partial while the page may not be clicked", async () => {
  expect((await complete({ "/": cards }, panels, false)).map((block) => block.partial)).toEqual([true, true]);
});

test("an artifact is read from a cross-origin frame within a frame", async () => {
  const pages = {
    "/": '<div class="turn"><iframe src="/wrap"></iframe></div>',
    "/wrap": '<iframe src="OTHER/app"></iframe>',
    "/app": "<b>App</b>",
  };
  const [block] = await complete(pages, { canvas_blocks: "iframe" });
  expect(block.html).toContain("<b>App</b>");
  expect(block.partial).toBeUndefined();
});

test("blob and signed-in images give their bytes", async () => {
  const page = `<div class="turn"><img src="/guarded"><img id="made"></div><script>
    made.src = URL.createObjectURL(new Blob([Uint8Array.from(atob("${gif}"), (c) => c.charCodeAt(0))]));</script>`;
  const image = { type: "image", src: `data:image/gif;base64,${gif}` };
  expect(await complete({ "/": page }, { image_blocks: "img" })).toEqual([image, image]);
});

test("windowed code is read whole and the scroll position is put back", async () => {
  const page = `<div class="turn"><div id="box" class="cm-editor" style="height:200px;overflow:auto;overflow-anchor:none"><div class="cm-content"></div></div></div><script>
    const gap = (lines) => (lines > 0 ? '<div class="cm-gap" style="height:' + lines * 20 + 'px"></div>' : "");
    (box.onscroll = () => {
      const from = Math.max(0, Math.floor(box.scrollTop / 20) - 5), to = Math.min(150, from + 30);
      let html = gap(from);
      for (let n = from; n < to; n++) html += '<div class="cm-line" style="height:20px">x' + (n % 7) + "</div>";
      box.firstChild.innerHTML = html + gap(150 - to);
    })();
    box.scrollTop = 700;</script>`;
  const code = Array.from({ length: 150 }, (_, line) => `x${line % 7}`).join("\n");
  expect(await complete({ "/": page }, {})).toEqual([{ type: "text", text: `\`\`\`\n${code}\n\`\`\`` }]);
  expect(await reader.page.locator("#box").evaluate((box) => box.scrollTop)).toBe(700);
});
