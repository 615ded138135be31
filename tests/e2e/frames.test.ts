import { readFileSync } from "node:fs";
import { describe, expect } from "vitest";
import { until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { pageServer } from "../support/page-server";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const serve = await pageServer();

const around = (src) =>
  `<!doctype html><title>Portal</title><h1>Portal</h1><input type=search placeholder=Search>
  <iframe src="${src}" style="display: block; margin: 40px 0 0 90px; width: 700px; height: 450px"></iframe>
  ${"<article class=message><p>Some news from the portal, in a list that looks a little like a thread.</p></article>".repeat(4)}
  <form><textarea name=comment placeholder="Leave a comment"></textarea><button>Post</button></form>`;

/** The address of a page that holds the site in a frame. `localhost` is another site than 127.0.0.1. */
function framing(site, where, name) {
  if (where === "another site") return serve(name, around(site.url)).replace("127.0.0.1", "localhost");
  site.intercept = (request, response) =>
    request.url === "/portal" && Boolean(response.writeHead(200, { "content-type": "text/html" }).end(around("/")));
  return new URL("/portal", site.url).href;
}

describe.concurrent.each(["the same origin", "another site"])("a chat in a frame of %s", (where) => {
  const suffix = where.split(" ")[0];

  test("is added, asked, listed, started anew and archived", async ({ target }) => {
    const { site } = await target();
    const name = `added-${suffix}`;
    const ask = (...args) =>
      bridge.ok(["ask", "-t", name, ...args], { env: { AI_CLI_BRIDGE_RESPONSE_STABILITY_MS: "500" } });
    const previews = async () => (await bridge.json(["list", "-t", name])).map(({ preview }) => preview);
    await bridge.ok(["add", name, framing(site, where, name)]);
    expect(await ask("First question")).toBe("You said: First question\n");
    await ask("Second\n  question");
    expect(await previews()).toHaveLength(4);
    await ask("--new", `Elsewhere ${suffix}`);
    expect(await previews()).toEqual([`Elsewhere ${suffix}`, `You said: Elsewhere ${suffix}`]);
    expect(site.prompts).toEqual(["First question", "Second\n  question", `Elsewhere ${suffix}`]);
    expect(new Set(site.log.map(({ conversationId }) => conversationId)).size).toBe(2);
    expect(await bridge.json(["history", "list", "-t", name])).toHaveLength(2);
    expect(await bridge.ok(["observe", "-t", name])).toContain("Portal");
    expect(JSON.parse(readFileSync(bridge.path("config", `${name}.json`), "utf8")).in_frame).toBe(true);
    await bridge.ok(["close", name]);
  });

  test("takes files, shows a broken stream, and is found again after it reloads", async ({ target }) => {
    const { site, name, ok, run } = await target();
    bridge.configure(name, site.config({ base_url: framing(site, where, name) }));
    await ok(["ask", "Read", "--attach", bridge.file("notes.txt", "x")]);
    expect(site.log[0].attachments).toMatchObject([{ name: "notes.txt" }]);
    site.reply(["Half of", { cut: true }]);
    expectFailure(await run(["ask", "Break"]), "E012");
    const loads = () => site.requests.filter((request) => request.startsWith("GET /page/app.js")).length;
    const before = loads();
    await site.person.evaluate(() => void setTimeout(() => location.reload()));
    await until(() => loads() > before, "the frame to reload");
    expect(await ok(["ask", "Again"])).toBe("You said: Again\n");
  });
});

test.concurrent("a frame's text box is never guessed to be the composer of a configured site", async () => {
  const widget = serve("widget", "<textarea placeholder='Message support'></textarea><button>Send</button>");
  const selectors = { input_box: "#prompt", send_button: "#go", message_blocks: ".turn" };
  bridge.configure("support", {
    base_url: serve("support", `<iframe src="${widget}"></iframe>`),
    selectors,
    timeouts: { page_load: 5 },
  });
  expectFailure(await bridge.run(["ask", "-t", "support", "Private"]), "E004", "input_box");
});
