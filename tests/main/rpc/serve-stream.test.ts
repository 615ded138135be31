import { createHash } from "node:crypto";
import { PassThrough } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Client } from "../../../src/client/client";
import { createDispatch } from "../../../src/main/rpc/dispatch";
import { serveStream } from "../../../src/main/rpc/serve-stream";
import { limits } from "../../../src/shared/limits";
import { gate, until } from "../../support/until";

const runs = { seed: 7, numRuns: process.env.BRIDGE_TEST_LONG ? 3000 : 300 };
const request = (id, method = "echo", params?) => JSON.stringify({ jsonrpc: "2.0", id, method, params });

function serve(dispatch = async ({ params }) => params) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveStream({ input, output, dispatch, name: "test", halfOpen: true });
  /** Ends the input, and only then begins to read. */
  async function answers() {
    input.end();
    void served.then(() => output.end());
    const lines = Buffer.concat(await output.toArray()).toString();
    return lines.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  }
  return { input, output, served, answers };
}

function exchange(lines: (string | Buffer)[], dispatch?) {
  const { input, answers } = serve(dispatch);
  for (const line of lines) for (const piece of [line, "\n"]) input.write(piece);
  return answers();
}

test("however the bytes are cut, each request gets its own answer", async () => {
  const value = fc.oneof(fc.string({ unit: "binary" }), fc.jsonValue({ maxDepth: 3 }));
  const cuts = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(value), cuts, fc.constantFrom("\n", "\r\n", "\n\n"), async (values, sizes, ending) => {
      const bytes = Buffer.from(values.map((value, id) => request(id, "echo", { value })).join(ending));
      const { input, answers } = serve();
      for (let at = 0, turn = 0; at < bytes.length;)
        input.write(bytes.subarray(at, (at += sizes[turn++ % sizes.length])));
      const expected = values.map((value, id) => ({ jsonrpc: "2.0", id, result: { value } }));
      expect(JSON.stringify((await answers()).sort((a, b) => a.id - b.id))).toBe(JSON.stringify(expected));
    }),
    runs,
  );
});

test("any rubbish gets an error with our code, and the next request is still answered", async () => {
  const bytes = fc.uint8Array().map((array) => Buffer.from([0x21, ...array.filter((byte) => byte !== 10)]));
  const cut = fc.nat(30).map((length) => request(1).slice(0, length + 1));
  await fc.assert(
    fc.asyncProperty(fc.oneof(bytes, cut, fc.json({ maxDepth: 3 })), async (rubbish) => {
      const answers = (await exchange([rubbish, request("next", "echo", {})])).flat();
      const errors = answers.filter(({ id }) => id !== "next");
      expect(answers).toContainEqual({ jsonrpc: "2.0", id: "next", result: {} });
      expect(errors).not.toEqual([]);
      for (const { error } of errors) {
        expect([-32700, -32600]).toContain(error.code);
        expect(error.data).toEqual({ code: "E014", retry: false });
      }
    }),
    runs,
  );
});

test("batches, notifications and errors follow JSON-RPC 2.0", async () => {
  const one = async (line) => exchange([line], createDispatch({}));
  const notification = request(undefined, "health");
  expect(await one(notification)).toEqual([]);
  expect(await one(`[${notification},${request(undefined, "nothing")}]`)).toEqual([]);
  expect(await one("[]")).toMatchObject([{ id: null, error: { code: -32600 } }]);
  expect(await one('{"id":5,"method":"health"}')).toMatchObject([{ id: 5, error: { code: -32600 } }]);
  const calls = [
    request(1, "health", []),
    notification,
    request(2, "constructor"),
    request(3, "hello", { mode: 1 }),
    4,
  ];
  expect(await one(`[${calls.join()}]`)).toMatchObject([
    [
      { id: 1, result: { ok: true } },
      { id: 2, error: { code: -32601 } },
      { id: 3, error: { code: -32602, data: { code: "E014" } } },
      { id: null, error: { code: -32600 } },
    ],
  ]);
});

test("a message past a limit is refused, and the connection goes on", async () => {
  const nested = (depth) => `{"jsonrpc":"2.0","id":1,"method":"x","params":${"[".repeat(depth)}${"]".repeat(depth)}}`;
  const batch = (length) => `[${Array.from({ length }, (_, id) => request(id)).join()}]`;
  const past = [
    Buffer.alloc(limits.socketMessageBytes + 1, 32),
    nested(limits.jsonDepth),
    batch(limits.batchCalls + 1),
  ];
  const answers = await exchange([...past, nested(limits.jsonDepth - 1), batch(limits.batchCalls)]);
  expect(answers.slice(0, 3).map(({ error }) => error.message)).toEqual([
    expect.stringContaining("over 64 MB"),
    expect.stringContaining("deeper than 200"),
    expect.stringContaining("at most 1000"),
  ]);
  expect(
    answers
      .slice(3)
      .flat()
      .filter((answer) => "result" in answer),
  ).toHaveLength(1 + limits.batchCalls);
});

test("calls past the limit wait their turn", async () => {
  const hold = gate();
  let started = 0;
  const lines = Array.from({ length: 2000 }, (_, id) => request(id));
  const answers = exchange(lines, () => hold.opened.then(started++ && undefined));
  await until(() => started >= limits.runningCalls, "the first calls");
  expect(started).toBe(limits.runningCalls);
  hold.open();
  expect(new Set((await answers).map(({ id }) => id)).size).toBe(2000);
});

test("a client that doesn't read is no longer read, and loses no answer", async () => {
  let started = 0;
  const { input, answers } = serve(async () => `${started++}`.padEnd(2 ** 20));
  for (let id = 0; id < 40; id++) {
    input.write(`${request(id)}\n`);
    await nextTurn();
  }
  expect(started).toBeLessThanOrEqual(limits.unreadBytes / 2 ** 20 + 1);
  expect(await answers()).toHaveLength(40);
});

test("a slow client gets the latest text, and a count of the notifications that it missed", async () => {
  const { input, output, answers } = serve(async ({ progress }) => {
    for (let count = 1; count <= 20_000; count++) {
      progress({ type: "text", target: "a", text: `${count}`.padEnd(1000) });
      progress({ type: "step", message: "step" });
    }
    return output.writableLength;
  });
  input.write(`${request(1, "ask", { _meta: { progress: true } })}\n`);
  const all = await answers();
  const updates = all.flatMap(({ params }) => params?.update ?? []);
  const missed = all.reduce((sum, { method, params }) => sum + (method === "dropped" ? params.count : 0), 0);
  expect(updates.length).toBeLessThan(limits.unreadNotifications + 300);
  expect(updates.findLast(({ type }) => type === "text").text.trim()).toBe("20000");
  expect(updates.filter(({ type }) => type === "step").length + missed).toBe(20_000);
  expect(all.find(({ id }) => id === 1).result).toBeLessThan(200_000);
});

test("a client that vanishes has its calls aborted", async () => {
  const signals = [];
  const { input, output, served } = serve(
    ({ signal }) => new Promise((resolve) => signals[signals.push(signal) - 1].addEventListener("abort", resolve)),
  );
  input.write(`${request(1)}\n${request(1)}\n${request()}\n`);
  await until(() => signals.length === 3, "the calls");
  for (const stream of [input, output]) stream.destroy();
  await served;
  expect(signals.map(({ reason }) => reason.details)).toEqual(Array(3).fill({ caller_gone: true }));
});

test("a large result comes whole unless chunks are asked for, and the client checks them", async () => {
  const large = "é😀".repeat(300_000);
  const dispatch = async () => large;
  expect(await exchange([request(1)], dispatch)).toEqual([{ jsonrpc: "2.0", id: 1, result: large }]);

  const messages = await exchange([request(1, "x", { _meta: { chunks: true } })], dispatch);
  const whole = Buffer.concat(messages.slice(0, -1).map(({ params }) => Buffer.from(params.data, "base64")));
  const sha256 = createHash("sha256").update(whole).digest("hex");
  expect(messages.at(-1).result).toEqual({ chunked: { chunks: 4, bytes: whole.length, sha256 } });

  function read(arriving) {
    const input = new PassThrough();
    const result = new Client({ input, output: new PassThrough(), close() {} }, {}).request("x", {});
    for (const message of arriving) input.write(`${JSON.stringify(message)}\n`);
    return result;
  }
  expect(await read(messages)).toBe(large);
  await expect(read(messages.slice(1))).rejects.toMatchObject({ code: "E012" });
});
