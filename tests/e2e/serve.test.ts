import { once } from "node:events";
import { describe, expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { connect } from "../../out/client/index.js";
import { limits } from "../../src/shared/limits";
import { gate, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

async function serve(...args) {
  const running = bridge.start(["serve", "--json", ...args]);
  onTestFinished(async () => {
    running.child.kill("SIGINT");
    await running.done;
  });
  await until(() => running.stdout().endsWith("\n"), "serve to print its address");
  const { url, token } = JSON.parse(running.stdout());
  return { ...running, url, token, headers: { authorization: `Bearer ${token}` } };
}

async function webSocket({ url, headers }) {
  const socket = new WebSocket(url, { headers });
  await once(socket, "open");
  const answerTo = async (text) => {
    socket.send(text);
    return JSON.parse((await once(socket, "message"))[0]);
  };
  const call = (method, params = {}) => answerTo(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }, null, 2));
  return { socket, answerTo, call };
}

describe("serve", () => {
  test("refuses a wrong token, a foreign origin and a foreign host, and starts no app for them", async () => {
    const { url, headers } = await serve();
    expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+$/);
    for (const [sent, status] of [
      [{}, "401"],
      [{ authorization: "Bearer guess" }, "401"],
      [{ ...headers, origin: "https://example.test" }, "403"],
      [{ ...headers, origin: "http://127.0.0.1:1" }, "403"],
      [{ ...headers, origin: "null" }, "403"],
      [{ ...headers, host: "example.test" }, "403"],
      [{ ...headers, host: "127.0.0.1.example.test" }, "403"],
    ])
      await expect(webSocket({ url, headers: sent })).rejects.toThrow(status);
    await expect(connect({ url, token: "guess" })).rejects.toMatchObject({
      code: "E013",
      message: expect.stringMatching("token"),
    });
    expect(await bridge.pid()).toBeUndefined();
    expectFailure(await bridge.run(["serve", "--port", new URL(url).port]), "E010", "in use");
    expectFailure(await bridge.run(["serve", "--dry-run"]), "E014", "dry run");
  });

  test("is in safe mode, which no client can loosen, and has the socket's limits", async () => {
    const served = await serve();
    const origin = served.url.replace("ws:", "http:");
    const { socket, call, answerTo } = await webSocket({ ...served, headers: { ...served.headers, origin } });
    expect((await call("hello", { mode: "trusted" })).error.data.code).toBe("E013");
    expect((await call("hello", { allow_read: [bridge.dir] })).error.data.code).toBe("E013");
    expect((await call("hello")).result.mode).toBe("safe");
    expect((await answerTo('{"jsonrpc":"2.0","id":1,"method":"hea\nlth"}')).error.code).toBe(-32700);
    expect((await answerTo("[".repeat(limits.jsonDepth + 1))).error.message).toMatch("nests deeper");
    socket.send("x".repeat(limits.socketMessageBytes + 1));
    expect((await once(socket, "close"))[0]).toBe(1009);

    const standard = await webSocket(await serve("--mode", "standard"));
    expect((await standard.call("hello")).result.mode).toBe("standard");
  });

  test("carries the typed client's calls, progress and cancel", async ({ target }) => {
    const [{ name, site }, { url, token }] = [await target(), await serve()];
    const client = await connect({ url, token, env: {} });
    const long = "Grüße, 世界. ".repeat(400).trim();
    site.reply([{ whole: long }], ["Half ", { until: gate().opened }]);
    expect(await client.call("ask", { targets: [name], prompt: "One\n\nTwo" })).toMatchObject([{ text: long }]);
    expect(site.prompts).toEqual(["One\n\nTwo"]);

    const cancel = new AbortController();
    const options = { signal: cancel.signal, onProgress: ({ text }) => text?.includes("Half") && cancel.abort() };
    expect(await client.call("ask", { targets: [name], prompt: "Go", stream: true }, options)).toMatchObject([
      { status: "partial", error: { code: "E012" } },
    ]);
    client.close();
    await client.closed;
  });

  test("that ends in mid-reply leaves the client a prompt that may have gone", async ({ target }) => {
    const [{ name, site }, { url, token, child, done }] = [await target(), await serve()];
    const client = await connect({ url, token, env: {} });
    site.reply([{ until: gate().opened }]);
    const asking = client.call("ask", { targets: [name], prompt: "Go" });
    await site.received();
    child.kill("SIGINT");
    expect(await asking).toMatchObject([{ status: "failed", sent: true, error: { code: "E012" } }]);
    await done;
    await expect(connect({ url, token })).rejects.toMatchObject({ code: "E002" });
  });
});
