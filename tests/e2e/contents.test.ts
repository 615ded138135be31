import { describe, expect } from "vitest";
import { pixel, until, type Target } from "../support";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

const card = (title: string) => ({
  artifact: { title, html: `<b class="name">${title}</b> <button class="view">View</button>` },
});
const panels = {
  selectors: {
    canvas_title: ".name",
    canvas_open: ".view",
    canvas_panel: "aside > div",
    canvas_close: "aside > button",
  },
};

/** Makes each card open a side panel, which fills a moment later with the markup given for its title. */
function addPanels({ site }: Target, contents: Record<string, string>) {
  return site.person.evaluate((byTitle: Record<string, string>) => {
    addEventListener("click", ({ target }) => {
      const element = target as Element;
      if (!element.matches(".view, aside > button")) return;
      document.querySelector("aside")?.remove();
      if (!element.matches(".view")) return;
      const panel = document.body.appendChild(document.createElement("aside"));
      panel.style.cssText = "position:fixed;top:0;right:0;width:120px;height:40%;background:#fff";
      panel.innerHTML = "<button>Close</button><div></div>";
      setTimeout(() => (panel.children[1].innerHTML = byTitle[element.previousElementSibling?.textContent ?? ""]), 200);
    });
  }, contents);
}

/** A page on another site, so that its frame is in another process. */
async function elsewhere(html: string) {
  const other = await bridge.site();
  other.intercept = (_, response) => Boolean(response.writeHead(200, { "content-type": "text/html" }).end(html));
  return `<iframe src="${other.url.replace("127.0.0.1", "localhost")}/frame"></iframe>`;
}

describe.concurrent("extract gives the real contents of", () => {
  test("each of two artifacts in a side panel, and closes the panel again", async ({ target }) => {
    const chat = await target({}, panels);
    await chat.open();
    await addPanels(chat, { One: "<h1>First</h1>", Two: "<h1>Second</h1>" });
    chat.site.reply(["Two files.", card("One"), card("Two")]);
    await chat.ok(["ask", "Go"]);

    expect(await chat.json(["list"])).toMatchObject([
      {},
      { preview: "Two files." },
      { title: "One" },
      { title: "Two" },
    ]);
    expect((await chat.ok(["extract", "3"])).trim()).toBe("<h1>Second</h1>");
    expect((await chat.ok(["extract", "2"])).trim()).toBe("<h1>First</h1>");
    await until(() => chat.site.person.evaluate(() => !document.querySelector("aside")), "the panel to close");
  });

  test("a cross-origin frame in a reply", async ({ target }) => {
    const { site, ok } = await target();
    site.reply(["An app.", { artifact: { title: "App", html: await elsewhere("<h1>Framed</h1>") } }]);
    await ok(["ask", "Go"]);
    expect(await ok(["extract", "2"])).toContain("<h1>Framed</h1>");
  });

  test("a cross-origin frame in a side panel", async ({ target }) => {
    const chat = await target({}, panels);
    await chat.open();
    await addPanels(chat, { App: await elsewhere("<h1>Framed in a panel</h1>") });
    chat.site.reply(["An app.", card("App")]);
    await chat.ok(["ask", "Go"]);
    expect(await chat.ok(["extract", "2"])).toContain("<h1>Framed in a panel</h1>");
  });

  test("a blob: image", async ({ target }) => {
    const { site, run, ok, open } = await target();
    await open();
    const toBlob = (bytes: number[]) => URL.createObjectURL(new Blob([new Uint8Array(bytes)], { type: "image/png" }));
    site.reply(["A picture.", { image: await site.person.evaluate(toBlob, [...pixel]) }]);
    await ok(["ask", "Go"]);
    expect((await run(["extract", "2", "--binary"])).bytes).toEqual(pixel);
  });

  test("an image that needs the sign-in cookie", async ({ target }) => {
    const { name, site, run, ok } = await target({ signIn: "form" });
    const opening = bridge.ok(["open", name]);
    await site.person.signIn();
    await opening;
    expect((await fetch(`${site.url}/image.png`)).status).toBe(401);
    site.reply([{ image: "/image.png" }]);
    await ok(["ask", "Go"]);
    expect((await run(["extract", "1", "--binary"])).bytes).toEqual(pixel);
  });
});
