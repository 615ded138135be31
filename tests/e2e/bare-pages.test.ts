// Small pages that say as little as a chat page can: no ids, no roles, no done marker, and odd ways of drawing.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, describe, expect, test } from "vitest";
import { Bridge, specConfig } from "../support";

const bridge = new Bridge();
const pages = new Map();
const server = createServer((request, response) => {
  const name = request.url.split("/")[1];
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(pages.get(name) ?? "");
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(async () => {
  await bridge.dispose();
  server.close();
});

/** `script` defines `onSend(prompt)`, and has `thread`, `add`, `stream` and `wait` to do it with. */
function page(name, script, selectors = {}) {
  pages.set(
    name,
    `<!doctype html><div id="thread"></div><div contenteditable="true" style="min-height:2em"></div>
    <button aria-label="Send Message">Send</button><script>
    const thread = document.getElementById("thread"), box = document.querySelector("[contenteditable]");
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const add = (text) => thread.appendChild(Object.assign(document.createElement("div"), { className: "message-content", textContent: text }));
    const stream = async (text, draw) => { for (let end = 2; end < text.length + 2; end += 2) { draw(text.slice(0, end)); await wait(15); } };
    document.querySelector("button").onclick = () => { const prompt = box.innerText; box.textContent = ""; onSend(prompt); };
    ${script}</script>`,
  );
  const config = specConfig(`http://127.0.0.1:${server.address().port}/${name}/`);
  bridge.configure(name, {
    ...config,
    selectors: { ...config.selectors, ...selectors },
    timeouts: { response_wait: 30, response_stability_ms: 1000 },
  });
  return {
    ask: (...args) => bridge.ok(["ask", "-t", name, ...args]),
    /** Leaves for another site and comes back, which gives the page a new process. */
    reenter: async () => {
      for (const host of ["localhost", "127.0.0.1"])
        await bridge.ok(["goto", "-t", name, `http://${host}:${server.address().port}/${name}/`]);
    },
    list: async () =>
      (await bridge.json(["list", "-t", name])).map(({ role, type, preview }) => `${role} ${type} ${preview}`),
  };
}

test.concurrent("a draft outlives --new, and a file that the person picked is not sent along", async () => {
  const { ask } = page(
    "draft",
    `document.body.insertAdjacentHTML("beforeend", "<input type=file>");
    function onSend(p) {
      add(p);
      add("Draft: " + replaced);
      if (p === "type") box.textContent = "mine";
      if (p !== "pick") return;
      const [input, picked] = [document.querySelector("input"), new DataTransfer()];
      picked.items.add(new File(["x"], "private.txt"));
      setTimeout(() => { input.files = picked.files; input.dispatchEvent(new Event("change", { bubbles: true })); }, 200);
    }
    let replaced; box.onbeforeinput = () => (replaced = box.textContent);`,
    { upload_confirmation: null },
  );
  await ask("type");
  await ask("--new", "next");
  expect(await ask("pick")).toBe("Draft: mine\n");
  await expect(ask("more")).rejects.toThrow(/E009.*private.txt/);
});

test.concurrent("a Stop button that no selector names still makes the reply partial", async () => {
  const { ask } = page(
    "unnamed",
    `async function onSend(p) {
      add(p);
      document.body.insertAdjacentHTML("beforeend", "<p id=busy><button>Arrêter</button></p><div class=loading-spinner>…</div>");
      busy.onclick = () => document.querySelectorAll("#busy, .loading-spinner").forEach((element) => element.remove());
      add("The first half");
      await wait(2500);
      busy.firstChild.click();
    }`,
  );
  await expect(ask("go")).rejects.toThrow(/E012.*stopped/);
});

describe.concurrent("the right reply comes from a page", () => {
  test("whose reply repeats the prompt", async () => {
    const { ask, list } = page("echo", `async function onSend(p) { add(p); await wait(1500); add(p); }`);
    expect([await ask("again"), await ask("again")]).toEqual(["again\n", "again\n"]);
    expect(await list()).toEqual(["user", "assistant", "user", "assistant"].map((role) => `${role} text again`));
  });

  test("that draws its whole thread anew for every token", async () => {
    const { ask, list } = page(
      "redraw",
      `const turns = ["Welcome!"]; const draw = () => { thread.replaceChildren(); turns.forEach(add); }; draw();
      async function onSend(p) { turns.push(p); draw(); await wait(1500); turns.push(""); await stream("The same answer each time.", (t) => { turns[turns.length - 1] = t; draw(); }); }`,
    );
    for (const prompt of ["go", "go"]) expect(await ask(prompt)).toBe("The same answer each time.\n");
    const exchange = ["user text go", "assistant text The same answer each time."];
    expect(await list()).toEqual(["assistant text Welcome!", ...exchange, ...exchange]);
  });

  test("that loads a new document after Send", async () => {
    const { ask } = page(
      "hop",
      `function onSend(p) { add(p); sessionStorage.p = p; location.href = "/hop/c/41"; }
      if (sessionStorage.p) { add(sessionStorage.p); const reply = add(""); void stream("After the hop.", (t) => (reply.textContent = t)); }`,
    );
    expect(await ask("jump")).toBe("After the hop.\n");
  });

  test("that shows only replies", async () => {
    const { ask } = page(
      "replies",
      `async function onSend(p) { const r = add(""); await stream("You said: " + p, (t) => (r.textContent = t)); }`,
    );
    for (const prompt of ["the first thing", "the second thing"])
      expect(await ask(prompt)).toBe(`You said: ${prompt}\n`);
  });

  test("that puts a label before the prompt", async () => {
    const { ask } = page(
      "label",
      `async function onSend(p) { add("Me: " + p); await wait(1500); add("Answer to " + p); }`,
    );
    for (const prompt of ["what is up", "what is down"]) expect(await ask(prompt)).toBe(`Answer to ${prompt}\n`);
  });

  test("that keeps only its last exchange", async () => {
    const { ask, list } = page(
      "short",
      `let n = 0; async function onSend(p) { thread.replaceChildren(); add(p); await wait(200); add("Reply " + ++n); }`,
    );
    expect([await ask("next"), await ask("next"), await ask("last")]).toEqual(["Reply 1\n", "Reply 2\n", "Reply 3\n"]);
    expect(await list()).toHaveLength(6);
  });

  test("that writes a placeholder first", async () => {
    const { ask } = page(
      "placeholder",
      `async function onSend(p) { add(p); const r = add("Thinking…"); await wait(2500); r.textContent = "Done."; }`,
    );
    expect(await ask("ponder")).toBe("Done.\n");
  });

  test("whose artifact and image stand beside the reply", async () => {
    const { ask, list } = page(
      "beside",
      `function onSend(p) { add(p); add("Here."); thread.insertAdjacentHTML("beforeend",
        '<div class="artifact"><p class="message-content">Inner</p></div><img class="message-image" src="data:image/gif;base64,R0lGODlhAQABAAAAACw=">'); }`,
    );
    expect(await ask("draw")).toBe("Here.\n");
    expect((await list()).map((line) => line.split(" ", 2).join(" "))).toEqual([
      "user text",
      "assistant text",
      "assistant canvas",
      "assistant image",
    ]);
  });
});

test.concurrent("a conversation that is slow to draw, with no request to show for it, is waited for", async () => {
  const { list } = page("late", `if (location.pathname.includes("/c/")) wait(3500).then(() => add("Drawn late"));`);
  await bridge.ok(["goto", "-t", "late", `http://127.0.0.1:${server.address().port}/late/c/7d34f6a2-d80c`]);
  expect(await list()).toEqual([expect.stringContaining("Drawn late")]);
});

test.concurrent(
  "a Send button that keeps changing places with another is pressed once, and the other never",
  async () => {
    const { ask, reenter } = page(
      "restless",
      `const send = document.querySelector("button"), other = document.body.appendChild(document.createElement("button"));
    other.textContent = "Delete";
    const place = (button, left) => (button.style = "position:fixed;bottom:0;width:80px;height:30px;left:" + left + "px");
    let swapped = false, presses = 0, wrong = 0;
    setInterval(() => { swapped = !swapped; place(send, swapped ? 80 : 0); place(other, swapped ? 0 : 80); });
    for (const type of ["mousedown", "mouseup", "click"]) addEventListener(type, (event) => (wrong += event.target === other), true);
    function onSend(p) { add(p); add("Presses: " + ++presses + ". Wrong: " + wrong + ".").className += " done"; }`,
      { done_marker: ".done" },
    );
    for (const before of [async () => {}, reenter]) {
      await before();
      for (let presses = 1; presses <= 8; presses++)
        expect(await ask(`Number ${presses}`)).toBe(`Presses: ${presses}. Wrong: 0.\n`);
    }
  },
);

test.concurrent(
  "an image that names a local file brings nothing of it, in whichever process the page runs",
  async () => {
    const file = bridge.file("private.svg", '<svg xmlns="http://www.w3.org/2000/svg"><text>private words</text></svg>');
    const { ask, list, reenter } = page(
      "local",
      `function onSend(p) { add(p); add("Look.").insertAdjacentHTML("beforeend", '<img width=300 height=300 alt=Chart src="file://${file}">'); }`,
      { image_blocks: "img" },
    );
    await reenter();
    expect(await ask("Show me")).toContain("Look.");
    expect(await list()).toContainEqual(expect.stringMatching(/^assistant image/));
    const { stdout, stderr } = await bridge.run(["extract", "-t", "local", "2", "--binary"]);
    expect({ stdout, stderr }).toEqual({ stdout: "", stderr: expect.stringContaining("E012") });
  },
);
