import { setTimeout } from "node:timers/promises";
import { describe, expect } from "vitest";
import { gate, until, type Target } from "../support";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

const seed = ({ site }: Target, count: number) =>
  Array.from({ length: count }, (_, index) => site.seed(`Topic ${index}`, [`Ask ${index}`, `Tell ${index}`])).reverse();
const held = (target: Target) => target.json(["history", "list", "--limit", "0"]);
const visits = ({ site }: Target) => site.requests.filter((request) => request.startsWith("GET /c/"));

describe.concurrent("sync", { timeout: 240_000 }, () => {
  test("archives each conversation whole, leaves the person's pane alone, and skips what it has", async ({
    target,
  }) => {
    const chat = await target({ lazy: { page: 12 }, virtual: true, replyModel: "nova" });
    const long = chat.site.seed("Long", 30);
    const [open] = seed(chat, 3);
    await chat.open("--conversation", open.url);
    await chat.site.person.type("half a thought");

    expect(await chat.json(["sync"])).toMatchObject({ found: 4, failed: [] });

    const list = await held(chat);
    expect(list.map(({ complete }) => complete)).toEqual([true, true, true, true]);
    const { id } = list.find(({ url }) => url === long.url);
    const shown = await bridge.ok(["history", "show", id]);
    const { turns } = await bridge.json(["history", "show", id]);
    expect(turns.map(({ model }) => model)).toEqual(
      long.turns.map(({ role }) => (role === "user" ? undefined : "nova")),
    );
    expect(shown.match(/(Question|Answer) \d+/g)).toEqual(long.turns.map(({ text }) => text));
    expect(await chat.site.person.sees()).toMatchObject({ path: `/c/${open.id}`, draft: "half a thought" });
    await until(() => chat.site.openTabs === 1, "the second pane to close");

    const before = visits(chat).length;
    expect(await chat.json(["sync"])).toMatchObject({ archived: 0, skipped: 4 });
    expect(visits(chat)).toHaveLength(before);
    expect(chat.site.prompts).toEqual([]);
  });

  test("doesn't fail over a reply that was stopped, which stays partial", async ({ target }) => {
    const chat = await target();
    chat.site.reply(["Half ", { until: gate().opened }]);
    const asking = chat.start(["ask", "Count"]);
    await chat.site.shows("Half");
    await chat.ok(["stop"]);
    await asking.done;

    const { code, stdout, stderr } = await chat.run(["sync", "--json"]);
    expect([code, stderr]).toEqual([0, expect.stringContaining("stays partial")]);
    expect(JSON.parse(stdout)).toMatchObject({ failed: [], partial: [{ url: expect.stringContaining("/c/") }] });
    expect(await held(chat)).toMatchObject([{ complete: false }]);
  });

  test("--refresh brings in turns that were added elsewhere", async ({ target }) => {
    const chat = await target();
    const [newest] = seed(chat, 2);
    await chat.ok(["sync"]);
    newest.turns.push({ id: "a", role: "user", text: "From my phone" });
    newest.turns.push({ id: "b", role: "assistant", text: "Noted", done: true });

    expect(await chat.json(["sync", "--refresh", "--limit", "1"])).toMatchObject({ found: 1, archived: 1 });
    expect(await chat.json(["history", "search", "phone"])).toMatchObject([{ url: newest.url, title: "Topic 1" }]);
  });

  test("--all brings in only the conversations that grew elsewhere", async ({ target }) => {
    const chat = await target();
    const [, oldest] = seed(chat, 2);
    await chat.ok(["sync"]);
    oldest.turns.push({ id: "a", role: "user", text: "From my tablet" });
    oldest.turns.push({ id: "b", role: "assistant", text: "Noted", done: true });

    expect(await chat.json(["sync", "--all"])).toMatchObject({ found: 2, archived: 1, grown: 1, skipped: 1 });
    expect(await chat.json(["history", "search", "tablet"])).toMatchObject([{ url: oldest.url }]);
  });

  test.for([
    ["brings the rest", 1, { found: 3, archived: 3 }],
    ["is reported when it does nothing", 0, { found: 1, list_cut: expect.stringContaining("showed none") }],
  ] as const)("Show more %s", async ([, step, expected], { target }) => {
    const chat = await target({}, { selectors: { sidebar_links: "nav a" } });
    const rows = seed(chat, 3).map(({ id, title }) => `<a href="/c/${id}">${title}</a><br>`);
    const page = `<title>Home</title><nav><button onclick="fetch('/projects')">Show more</button><div id="list"></div>
      <button id="more">Show more</button></nav>
      <div class="${chat.site.config().selectors.input_box.slice(1)}" contenteditable>.</div><script>
      let count = 1;
      const draw = () => (list.innerHTML = ${JSON.stringify(rows)}.slice(0, count).join(""));
      more.onclick = () => ((count += ${step}), draw(), count === 3 && more.remove());
      draw();</script>`;
    chat.site.intercept = (request, response) =>
      Boolean(request.url === "/" && response.writeHead(200, { "content-type": "text/html" }).end(page));

    const { code, stdout } = await chat.run(["sync", "--json"]);

    expect([code, JSON.parse(stdout)]).toMatchObject([step ? 0 : 7, expected]);
    expect(chat.site.requests.join()).not.toContain("/projects");
  });

  test("finds every row of a sidebar that loads on scroll, and stops at a 429", async ({ target }) => {
    const chat = await target({ sidebarPage: 50 });
    const all = seed(chat, 130);
    chat.site.intercept = (request, response) =>
      Boolean(request.url?.startsWith(`/c/${all[1].id}`) && response.writeHead(429).end("Slow down"));

    const { code, stderr } = await chat.run(["sync"]);

    expect([code, stderr]).toEqual([6, expect.stringMatching(/E011.*429.*import/)]);
    expect(visits(chat)).toHaveLength(2);
    expect(stderr).toContain(" of 130");
  });

  test.for([
    ["at once", "draw"],
    ["when the scrolling pauses", "() => (clearTimeout(nav.timer), (nav.timer = setTimeout(draw, 800)))"],
  ])("reads an unnamed sidebar that draws its rows %s, and follows no other link", async ([, onScroll], { target }) => {
    const chat = await target({}, { conversation_url: undefined, selectors: { sidebar_links: undefined } });
    const all = seed(chat, 6);
    const rows = all.map(({ id, title }) => `<a style="display:block;height:50px" href="/c/${id}">${title}</a>`);
    const page = `<title>Home</title><a href="/settings/sign-out">Sign out</a><div class="${chat.site.config().selectors.input_box.slice(1)}" contenteditable>.</div>
      <nav style="height:100px;overflow:auto"><div style="height:300px;box-sizing:border-box"></div></nav><script>
      const nav = document.querySelector("nav");
      const draw = () => {
        const first = Math.floor(nav.scrollTop / 50);
        nav.firstChild.style.paddingTop = first * 50 + "px";
        nav.firstChild.innerHTML = ${JSON.stringify(rows)}.slice(first, first + 3).join("");
      };
      draw();
      nav.onscroll = ${onScroll};</script>`;
    chat.site.intercept = (request, response) =>
      Boolean(request.url === "/" && response.writeHead(200, { "content-type": "text/html" }).end(page));

    expect(await chat.json(["sync"])).toMatchObject({ found: 6, archived: 6 });
    expect((await held(chat)).map(({ title }) => title).sort()).toEqual(all.map(({ title }) => title).sort());
    expect(chat.site.requests.join()).not.toContain("sign-out");
  });

  test.for([
    ["a banner", { banner: "You have reached your usage limit" }, 6, /E011.*reached your usage limit/],
    ["a human check", { humanCheck: true }, 6, /E011.*human check/],
    ["a sign-out", { signIn: "form" }, 1, /E002.*signed out/],
  ] as const)("stops at %s, and resumes later", async ([, fault, exit, message], { target }) => {
    const chat = await target();
    const all = seed(chat, 3);
    chat.site.intercept = ({ url }) => {
      if (url === `/c/${all[1].id}`) Object.assign(chat.site.options, fault);
      return false;
    };

    expect(await chat.run(["sync"])).toMatchObject({ code: exit, stderr: expect.stringMatching(message) });
    expect(visits(chat)).toHaveLength(2);

    chat.site.intercept = undefined;
    for (const key of Object.keys(fault)) delete chat.site.options[key];
    expect((await chat.json(["sync"])).skipped).toBeGreaterThanOrEqual(1);
    expect(await held(chat)).toHaveLength(3);
  });

  test("keeps the target's pace, can be cancelled, and goes on where it stopped", async ({ target }) => {
    const chat = await target({}, { min_interval_ms: 1500 });
    const all = seed(chat, 3);
    const [reached, hold] = [gate(), gate()];
    chat.site.intercept = async ({ url }) => {
      if (url !== `/c/${all[2].id}`) return false;
      reached.open();
      await hold.opened;
      return false;
    };
    const began = Date.now();
    const syncing = chat.start(["sync"]);
    await reached.opened;
    expect(Date.now() - began).toBeGreaterThanOrEqual(3 * 1500);
    expect(await chat.run(["sync"])).toMatchObject({ code: 4, stderr: expect.stringContaining("synced already") });
    syncing.child.kill("SIGINT");
    expect((await syncing.done).code).toBe(130);
    hold.open();

    expect(await chat.json(["sync"])).toMatchObject({ archived: 1, skipped: 2 });
  });

  test("reports a conversation that has gone, and archives the rest", async ({ target }) => {
    const chat = await target();
    const all = seed(chat, 3);
    chat.site.intercept = ({ url }, response) =>
      Boolean(url?.includes(`id=${all[1].id}`) && response.writeHead(404).end("{}"));

    const { code, stdout, stderr } = await chat.run(["sync", "--json"]);

    expect([code, stderr]).toEqual([7, expect.stringMatching(/Topic 1.*HTTP 404/)]);
    expect(JSON.parse(stdout)).toMatchObject({ archived: 2, failed: [{ url: all[1].url }] });
  });

  test("waits for turns that a site fetches after it has drawn the first", async ({ target }) => {
    const chat = await target();
    const [{ id }] = seed(chat, 1);
    const late = `<script type="module">
      const text = await (await fetch("/rest")).text();
      const last = [...document.querySelectorAll("${chat.site.config().selectors.message_blocks}")].at(-1);
      const turn = last.closest("[data-message-id]");
      turn.insertAdjacentHTML("afterend", turn.outerHTML.replace("Tell 0", text).replace(/data-message-id="/g, "$&late"));
    </script>`;
    chat.site.intercept = async ({ url }, response) => {
      if (url === `/c/${id}`) {
        const page = await (await fetch(`${chat.site.url}${url}?plain`)).text();
        return Boolean(response.setHeader("content-type", "text/html").end(page + late));
      }
      if (url !== "/rest") return false;
      await setTimeout(3000);
      return Boolean(response.end("Latecomer"));
    };
    await chat.ok(["sync"]);
    expect(await chat.json(["history", "search", "latecomer"])).toHaveLength(1);
  });

  test("refuses a target that stores nothing", async ({ target }) => {
    const chat = await target({}, { history: false });
    expect(await chat.run(["sync"])).toMatchObject({ code: 2, stderr: expect.stringContaining('"history": false') });
    expect(chat.site.requests).toEqual([]);
  });
});
