import { PassThrough } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Client } from "../../../src/client/client";
import { serveStream } from "../../../src/main/rpc/serve-stream";
import { ReportDeltas } from "../../../src/shared/page-calls/report-deltas";

/** Has the app report each text for two targets, while the client reads only after those that are marked. */
async function stream(steps, capabilities) {
  const [input, output, toClient] = [new PassThrough(), new PassThrough({ highWaterMark: 1 }), new PassThrough()];
  const [heard, sent] = [{ a: [], b: [] }, []];
  const read = () => output.on("data", (chunk) => sent.push(chunk) && toClient.write(chunk));
  const dispatch = async ({ method, progress }) => {
    if (method === "health") return { capabilities };
    for (const { text, reads } of steps) {
      output.pause();
      for (const target of ["a", "b"]) progress({ type: "text", target, text: target + text });
      if (reads) output.resume();
      await nextTurn();
    }
    output.resume();
    return {};
  };
  read();
  void serveStream({ input, output, dispatch, name: "test" });
  const client = new Client({ input: toClient, output: input, close: () => input.end() }, {});
  await client.handshake();
  await client.request("wait", {}, { onProgress: ({ target, text }) => heard[target].push(text) });
  client.close();
  return { heard, wire: Buffer.concat(sent).toString() };
}

const texts = fc.string({ unit: fc.constantFrom("a", "b", "\n", "😀", "😁"), maxLength: 6 });

test("however a reply is rewritten and however slowly it is read, the client has only texts that there were", async () => {
  const steps = fc.array(fc.record({ text: texts, reads: fc.boolean() }), { minLength: 1 });
  const property = fc.asyncProperty(steps, async (given) => {
    const { heard, wire } = await stream(given, ["deltas"]);
    for (const target of ["a", "b"]) {
      const all = given.map(({ text }) => target + text);
      expect(all).toEqual(expect.arrayContaining(heard[target]));
      expect(heard[target].at(-1)).toBe(all.at(-1));
    }
    expect(wire, "half a surrogate pair").not.toContain("\\ud");
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});

test("a text is sent once to a client that asks for deltas, and whole each time to one that doesn't", async () => {
  const steps = ["One", "One two", "One two three"].map((text) => ({ text, reads: true }));
  expect((await stream(steps, ["deltas"])).wire.match(/aOne/g)).toHaveLength(1);
  const { wire } = await stream(steps, []);
  expect([wire.includes("keep"), wire.includes('"aOne two three"')]).toEqual([false, true]);
});

test("the page's reports come out of their deltas as they went in", () => {
  const block = fc.oneof(
    fc.record({ type: fc.constant("text"), text: texts }),
    fc.record({ type: fc.constant("canvas"), html: texts }),
    fc.record({ type: fc.constant("image"), src: texts }),
  );
  const reading = fc.record(
    { ref: fc.nat(6), blocks: fc.array(block, { maxLength: 3 }), thinking: texts },
    { requiredKeys: ["ref", "blocks"] },
  );
  const property = fc.property(fc.array(fc.array(reading)), (reports) => {
    const [page, main] = [new ReportDeltas(), new ReportDeltas()];
    for (const turns of reports) expect(main.unpack(page.pack({ turns }))).toEqual({ turns });
  });
  fc.assert(property, { seed: 3 });
});
