// Shapes that chat front ends come in, each added with no selectors.
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, test } from "vitest";
import { Bridge } from "../support";
import { expectFailure } from "../support/expect-failure";

const bridge = new Bridge();
const pages = new Map();
const server = createServer((request, response) => {
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(pages.get(request.url.slice(1)) ?? "");
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(async () => {
  await bridge.dispose();
  server.close();
});

const composer = '<div><textarea placeholder="Message"></textarea><button onclick="send()">Send</button></div>';
const prompts = ["Name a river", "Name a mountain", "Name a river"];
const replyTo = (count) => `This is answer number ${count}, and it comes a word at a time.`;

/** `script` defines `onSend(prompt)`. Its `stream` halts halfway, for longer than the site's quiet time, if `pauses`. */
async function added(name, html, script) {
  pages.set(
    name,
    `<!doctype html>${html}<script>
    const log = document.getElementById("log"), field = document.querySelector("textarea, input");
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const make = (className, textContent) => Object.assign(document.createElement("div"), { className, textContent });
    let count = 0;
    async function stream(element, pauses, inReply = 2) {
      for (const word of (${String(replyTo)})(count).split(" ")) {
        element.append(word + " ");
        await wait(pauses && count === inReply && word === "and" ? 3500 : 60);
      }
    }
    function send() { const prompt = field.value; field.value = ""; count++; onSend(prompt); }
    ${script}</script>`,
  );
  await bridge.ok(["add", name, `http://127.0.0.1:${server.address().port}/${name}`]);
  const replies = [];
  for (const prompt of prompts) replies.push(await bridge.ok(["ask", "-t", name, "--timeout", "30", prompt]));
  const turns = await bridge.json(["list", "-t", name]);
  await bridge.ok(["close", name]);
  return { replies, roles: turns.map(({ role }) => role) };
}

const thread = `<div id="log"></div>${composer}`;

test.each([
  [
    "a spinner until the first word, then only a state on the reply",
    thread,
    `async function onSend(prompt) {
      const [reply, dots] = [make("theirs"), make("typing-dots", "…")];
      log.append(make("ours", prompt), dots);
      await wait(400);
      dots.replaceWith(reply);
      reply.toggleAttribute("streaming");
      await stream(reply, true);
      reply.toggleAttribute("streaming");
    }`,
  ],
  [
    "a spinner that is an animated SVG, and a pause in the first reply",
    thread,
    `async function onSend(prompt) {
      const reply = make("theirs");
      log.append(make("ours", prompt), reply);
      log.insertAdjacentHTML("beforeend", '<svg class="spinner" height="20"><circle r="9">' +
        '<animate attributeName="r" to="1" dur="1s" repeatCount="indefinite"/></circle></svg>');
      await stream(reply, true, 1);
      log.lastChild.remove();
    }`,
  ],
  [
    "a code block's placeholder that goes in the first reply and stays in the next",
    thread,
    `async function onSend(prompt) {
      const [reply, placeholder] = [make("theirs"), make("code-loading", "…")];
      log.append(make("ours", prompt), reply, placeholder);
      await stream(reply);
      if (count === 1) placeholder.remove();
    }`,
  ],
  [
    "turns and buttons that are all alike, each in a shadow root",
    '<div id="log"></div><div id="bar" style="display:flex"><textarea placeholder="Message"></textarea></div>',
    `function shaded(className, ...children) {
      const host = make(className);
      host.attachShadow({ mode: "open" }).append(...children);
      return host;
    }
    const [, sender, stopper] = ["Clear", "Send", "Stop"].map((textContent) => {
      const onclick = { Send: send, Clear: () => log.replaceChildren() }[textContent];
      const host = shaded("", Object.assign(document.createElement("button"), { textContent, onclick }));
      return document.getElementById("bar").appendChild(host);
    });
    const busy = (on) => ([sender.hidden, stopper.hidden] = [on, !on]);
    busy(false);
    async function onSend(prompt) {
      const reply = make("");
      log.append(shaded("entry", make("", prompt)), shaded("entry", reply));
      busy(true);
      await stream(reply, true);
      busy(false);
    }`,
  ],
  [
    "a side panel whose Send is outside the field's form",
    `<aside><div id="log"></div><div style="display:flex">
    <form><input type="text" placeholder="Type your message" style="width:300px"></form>
    <button onclick="send()">Send</button></div></aside><style>aside { position: fixed; bottom: 0 }</style>`,
    `function onSend(prompt) { log.append(make("ours", prompt)); stream(log.appendChild(make("theirs"))); }`,
  ],
  [
    "the newest exchange on top",
    `${composer}<div id="log"></div>`,
    `function onSend(prompt) { const reply = make("theirs"); log.prepend(make("ours", prompt), reply); stream(reply); }`,
  ],
  [
    "a list that is drawn from the bottom up",
    `<div id="log" style="display:flex;flex-direction:column-reverse"></div>${composer}`,
    `function onSend(prompt) { const reply = make("theirs"); log.prepend(reply, make("ours", prompt)); stream(reply); }`,
  ],
])("three asks get their replies on a site with %s", { timeout: 120_000 }, async (_, html, script) => {
  expect(await added(`site${pages.size}`, html, script)).toEqual({
    replies: prompts.map((_prompt, at) => `${replyTo(at + 1)}\n`),
    roles: prompts.flatMap(() => ["user", "assistant"]),
  });
});

test("a composer of one line refuses a prompt of two, and says why", { timeout: 60_000 }, async () => {
  pages.set("line", '<input type="text" placeholder="Message" style="width:600px"><button>Send</button>');
  await bridge.ok(["add", "line", `http://127.0.0.1:${server.address().port}/line`]);
  expectFailure(await bridge.run(["ask", "-t", "line", "One\nTwo"]), "E014", "only one line");
});

test("--new doesn't continue a chat that the start page brings back late, in markup that names nobody", async () => {
  pages.set(
    "restores",
    `<!doctype html><button onclick="log.replaceChildren()">New chat</button>${thread}<script>
    const add = (className, textContent) => log.append(Object.assign(document.createElement("div"), { className, textContent }));
    setTimeout(() => ["Old prompt", "Old reply"].forEach((text, at) => add(at ? "theirs" : "ours", text)), 800);
    function send() {
      const field = document.querySelector("textarea"), earlier = log.children.length;
      add("ours", field.value);
      field.value = "";
      setTimeout(() => add("theirs", "Turns before this one: " + earlier + "."), 200);
    }</script>`,
  );
  await bridge.ok(["add", "restores", `http://127.0.0.1:${server.address().port}/restores`]);
  for (const prompt of prompts.slice(0, 2)) {
    expect(await bridge.ok(["ask", "-t", "restores", "--new", prompt])).toBe("Turns before this one: 0.\n");
    await bridge.ok(["close", "restores"]);
  }
});
