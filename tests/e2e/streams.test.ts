// What Chromium passes on of each kind of connection. The formats themselves are in tests/main/reply/streams.
import { once } from "node:events";
import { afterAll, describe, expect, test } from "vitest";
import { WebSocketServer } from "ws";
import { Bridge, gate, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { pageServer } from "../support/page-server";

const bridge = new Bridge();
afterAll(() => bridge.dispose());
const serve = await pageServer();

/** A chat with no spinner and no marker, which draws `*` lines as a list and drops tags. */
const page = (transport, socketUrl, maxDrawn) => `<!doctype html><main></main><textarea></textarea>
<button hidden>Send</button><script type="module">
const [main, box, send] = ["main", "textarea", "button"].map((name) => document.querySelector(name));
const turn = (role) => main.appendChild(Object.assign(document.createElement("div"), { className: "turn " + role }));
let reply, text;
function take(data) {
  const { token } = JSON.parse(data);
  if (!token) return;
  const lines = (text += token).slice(0, ${maxDrawn}).replace(/<\\w+>/g, "").split("\\n");
  (reply ??= turn("bot")).innerHTML = text[0] === "*" ? "<ul><li>" + lines.map((line) => line.slice(2)).join("<li>") : lines;
}
async function read(response) {
  let rest = "";
  for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
    const events = (rest + piece).split("\\n\\n");
    rest = events.pop();
    for (const event of events) take(event.slice(6));
  }
}
const transport = "${transport}";
if (transport === "standing-fetch") read(await fetch("events"));
const channel = transport === "socket" ? new WebSocket("${socketUrl}") : transport === "event-source" && new EventSource("events");
if (channel) await new Promise((resolve) => Object.assign(channel, { onopen: resolve, onmessage: ({ data }) => take(data) }));
send.hidden = false;
send.onclick = () => {
  const body = (turn("user").textContent = box.value);
  [box.value, text, reply] = ["", ""];
  fetch("chat", { method: "POST", body }).then(read);
};
</script>`;

let sites = 0;

/** `replies` get the connection that the page listens on, one for each prompt. */
async function site(transport, replies, { stabilityMs = 600_000, maxDrawn = 1000 } = {}) {
  const name = `stream-${++sites}`;
  const sockets = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(sockets, "listening");
  let standing;
  const listening = gate();
  const stand = (connection) => ((standing = connection), listening.open());
  sockets.once("connection", (socket) => {
    stand({ send: (event) => socket.send(JSON.stringify(event)), end: () => socket.close() });
    sockets.close();
  });
  const socketUrl = `ws://127.0.0.1:${sockets.address().port}`;
  if (transport !== "socket") sockets.close();
  const base_url = serve(name, (request, response) => {
    if (request.url.endsWith("/"))
      return response.setHeader("content-type", "text/html; charset=utf-8").end(page(transport, socketUrl, maxDrawn));
    response.writeHead(200, { "content-type": "text/event-stream" });
    const connection = {
      send: (event) => response.write(`data: ${JSON.stringify(event)}\n\n`),
      write: (bytes) => response.write(bytes),
      end: () => response.end(),
    };
    if (request.url.endsWith("events")) return (response.flushHeaders(), stand(connection));
    if (transport === "response") return replies.shift()(connection);
    response.end();
    void listening.opened.then(() => replies.shift()(standing));
  });
  bridge.configure(name, {
    schema_version: "1.0.0",
    base_url,
    selectors: { input_box: "textarea", send_button: "button", message_blocks: ".turn", user_blocks: ".user" },
    timeouts: { response_stability_ms: stabilityMs, response_wait: 30 },
  });
  const ask = ["ask", "-t", name, "When does it turn?"];
  return { ask, reply: async () => (await bridge.json(ask))[0] };
}

const says = (tokens, last) => (connection) => {
  for (const event of [...tokens.map((token) => ({ token })), ...(last ? [last] : [])]) connection.send(event);
};
const closing = (play) => (connection) => (play(connection), connection.end());
const done = { type: "done" };
const tide = ["The tide ", "turns at ", "noon."];

describe.concurrent("a reply ends with its stream, whatever the stability window,", () => {
  test.for(["response", "event-source", "standing-fetch", "socket"])("over a %s", async (transport) => {
    const play = transport === "response" ? closing : (reply) => reply;
    const { reply } = await site(transport, [play(says(tide, done)), play(says(["And ", "again."], done))]);
    expect(await reply()).toMatchObject({ text: "The tide turns at noon.", ended_by: "stream" });
    expect(await reply()).toMatchObject({ text: "And again.", ended_by: "stream" });
  });

  test("when a character is split between two chunks", async () => {
    const hold = gate();
    const bytes = Buffer.from('data: {"token":"Tide: "}\n\ndata: {"token":"中午"}\n\ndata: {"type":"done"}\n\n');
    const middle = bytes.indexOf("午") + 1;
    const { ask } = await site("response", [
      async (connection) => {
        connection.write(bytes.subarray(0, middle));
        await hold.opened;
        connection.write(bytes.subarray(middle));
        connection.end();
      },
    ]);
    const asking = bridge.start([...ask, "--stream"]);
    await until(() => asking.stdout().includes("Tide"), "the first chunk");
    hold.open();
    expect(await asking.done).toMatchObject({ code: 0, stdout: "Tide: 中午\n" });
  });
});

describe.concurrent("the stream's text", () => {
  test("restores what the page dropped, in the reply and the archive", async () => {
    const { reply } = await site("response", [closing(says(["* Use Vec<String>", "\n* or a slice"], done))]);
    const { text, conversation_id } = await reply();
    expect(text).toBe("* Use Vec<String>\n* or a slice");
    expect(await bridge.ok(["history", "show", conversation_id])).toContain(text);
  });

  test("doesn't make --stream print a reply twice", async () => {
    const hold = gate();
    const { ask } = await site("response", [
      async (connection) => {
        says(["* One", "\n* Two"])(connection);
        await hold.opened;
        closing(says(["\n* Three"], done))(connection);
      },
    ]);
    const asking = bridge.start([...ask, "--stream"]);
    await until(() => asking.stdout().includes("One"), "the first item");
    hold.open();
    expect(await asking.done).toMatchObject({ code: 0, stdout: "- One\n- Two\n- Three\n" });
  });

  test("stands in for a page that stopped drawing", async () => {
    const { reply } = await site("response", [closing(says(tide, done))], { stabilityMs: 300, maxDrawn: 12 });
    expect(await reply()).toMatchObject({ text: "The tide turns at noon.", ended_by: "stream" });
  });
});

describe.concurrent("a page that shows no failure still fails when", () => {
  const quick = { stabilityMs: 300 };

  test("its stream closes without the finish sign that the last one gave", async () => {
    const { ask, reply } = await site(
      "response",
      [closing(says(tide, done)), closing(says(["It is ", "high."]))],
      quick,
    );
    await reply();
    const result = await bridge.run(ask);
    expectFailure(result, "E012", "closed without");
    expect(result.stdout).toBe("It is high.\n");
  });

  test("its socket closes", async () => {
    const { ask } = await site("socket", [closing(says(tide))], quick);
    expectFailure(await bridge.run(ask), "E012", "connection closed");
  });

  test("a rate limit is relayed", async () => {
    const { ask } = await site("response", [closing(says([], { error: { code: 429, message: "Zu viele" } }))], quick);
    expectFailure(await bridge.run(ask), "E011", "Zu viele");
  });
});
