import { PassThrough } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Client } from "../../src/client/client";
import { limits } from "../../src/shared/limits";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));
afterEach(() => void vi.useRealTimers());

/** A client whose app is played by the test. Only `health` is answered by itself, unless the app is suspended. */
async function connected({ capabilities = ["sending"], env = {} } = {}) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const app = {
    suspended: false,
    ids: [] as number[],
    say: (message) => input.write(`${JSON.stringify(message)}\n`),
    report: (update) => app.say({ method: "progress", params: { id: app.ids.at(-1), update } }),
    die: () => nextTurn().then(() => input.destroy()),
  };
  output.on("data", (line) => {
    const { id, method } = JSON.parse(line);
    if (method !== "health") app.ids.push(id);
    else if (!app.suspended) app.say({ id, result: { pid: 4321, capabilities } });
  });
  const client = new Client({ input, output, close: () => input.destroy() }, env);
  await client.handshake();
  return { client, app };
}

async function pass(seconds: number) {
  for (let second = 0; second < seconds; second++) {
    vi.advanceTimersByTime(1000);
    await nextTurn();
  }
}

describe("a silent app", () => {
  test("may take an hour over a call while it answers pings", async () => {
    const { client, app } = await connected();
    const call = client.request("sync", {});
    await pass(3600);
    app.say({ id: app.ids[0], result: "done" });
    expect(await call).toBe("done");
  });

  test("that answers no ping fails its calls, and says how to get it back", async () => {
    const { client, app } = await connected();
    app.suspended = true;
    const call = client.request("status", {}).catch((error) => error);
    await pass(30);
    expect(await call).toMatchObject({ code: "E002", message: expect.stringContaining("kill -CONT 4321") });
    await client.closed;
  });

  test("is noticed by a subscriber, but not by an idle connection", async () => {
    const { client, app } = await connected();
    app.suspended = true;
    await pass(60);
    expect(client.failure).toBeUndefined();

    const subscribing = client.subscribe({}, () => {});
    await nextTurn();
    app.say({ id: app.ids[0], result: { subscription: "s" } });
    await subscribing;
    await pass(30);
    expect(client.failure?.details).toEqual({ reason: "not_responding" });
  });

  test("may still send a prompt when it is resumed", async () => {
    const { client, app } = await connected();
    app.suspended = true;
    const asking = client.call("ask", { prompt: "Hi", targets: ["a"] });
    await pass(30);
    expect(await asking).toMatchObject([{ target: "a", sent: true, error: { code: "E012" } }]);
  });
});

describe("when the app dies", () => {
  test("each target's reply says how far it had got", async () => {
    const { client, app } = await connected();
    const asking = client.call("ask", {
      prompt: "Hi",
      targets: ["done", "Streaming", "thinking", "pressed", "queued"],
    });
    await nextTurn();
    const reply = { target: "done", status: "complete", text: "All of it", sent: true };
    for (const target of ["done", "streaming", "thinking", "pressed"]) app.report({ type: "sending", target });
    app.report({ type: "reply", reply });
    app.report({ type: "text", target: "streaming", text: "Half of" });
    app.report({ type: "text", target: "thinking", text: "Thinking…" });
    await app.die();
    expect(await asking).toMatchObject([
      reply,
      { target: "streaming", status: "partial", text: "Half of", sent: true, error: { code: "E012" } },
      { target: "thinking", status: "failed", text: "", sent: true },
      { target: "pressed", status: "failed", sent: true, error: { code: "E012" } },
      { target: "queued", status: "failed", sent: false, error: { code: "E002" } },
    ]);
  });

  test("send names the current target that the app chose", async () => {
    const { client, app } = await connected();
    const sending = client.call("send", { prompt: "Hi" });
    await nextTurn();
    app.report({ type: "sending", target: "current" });
    await app.die();
    expect(await sending).toMatchObject({ target: "current", sent: true });
  });

  test.for([
    ["the app is too old to report Send", { capabilities: [] }, () => {}],
    ["the socket may be a tunnel", { env: { AI_CLI_BRIDGE_SOCKET: "tunnel.sock" } }, () => {}],
    ["reports were dropped", {}, ({ app }) => app.say({ method: "dropped", params: { count: 1 } })],
    ["the app spells the name otherwise", {}, ({ app }) => app.report({ type: "sending", target: "my_site" })],
    ["the caller hung up", {}, ({ client }) => client.close()],
  ])("a prompt counts as sent if %s", async ([, options, happen]) => {
    const connection = await connected(options);
    const asking = connection.client.call("ask", { prompt: "Hi", targets: ["my site"] });
    await nextTurn();
    happen(connection);
    await connection.app.die();
    expect(await asking).toMatchObject([{ sent: true }]);
  });

  test("a flow is not said to be safe to repeat", async () => {
    const { client, app } = await connected();
    const running = client.request("run", {});
    void app.die();
    await expect(running).rejects.toThrow("check how far it got");
  });
});

describe("a request that the app can't read", () => {
  const nested = JSON.parse(`${"[".repeat(limits.jsonDepth)}${"]".repeat(limits.jsonDepth)}`);

  test.for([
    ["deep", () => nested],
    ["large", () => "x".repeat(limits.socketMessageBytes)],
  ])("fails alone when it is too %s", async ([, value]) => {
    const { client, app } = await connected();
    const [bad, good] = [client.request("act", { value: value() }), client.request("status", {})];
    await expect(bad).rejects.toMatchObject({ code: "E014" });
    await nextTurn();
    expect(app.ids).toHaveLength(1);
    app.say({ id: app.ids[0], result: "fine" });
    expect(await good).toBe("fine");
  });

  test("gets the error that has no id, wherever it stands among the calls", async () => {
    const { client, app } = await connected();
    const calls = Promise.allSettled([1, 2, 3].map(() => client.request("status", {})));
    await nextTurn();
    app.say({ id: null, error: { message: "Unreadable", data: { code: "E014" } } });
    app.say({ id: app.ids[2], result: "third" });
    app.say({ id: app.ids[0], result: "first" });
    expect(await calls).toMatchObject([{ value: "first" }, { reason: { code: "E014" } }, { value: "third" }]);
  });
});
