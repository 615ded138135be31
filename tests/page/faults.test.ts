import { afterAll, beforeAll, expect, test } from "vitest";
import { startPageScript } from "./page-script";

let script;
beforeAll(async () => {
  script = await startPageScript();
}, 120_000);
afterAll(() => script?.close());

const html = '<main><p class="turn user">Hi</p><p class="turn" id="reply">One</p></main><textarea></textarea>';
const selectors = { message_blocks: [".turn"], user_blocks: [".user"], input_box: ["textarea"] };

/** Each fault makes one DOM method or property throw until `mend()`. The script shares the page's world here. */
const faults = [
  ["a mutation callback", "MutationRecord", "addedNodes"],
  ["the update of the matches", "Element", "querySelectorAll"],
  ["the reading of a turn", "CharacterData", "data"],
  ["the reading of the signals", "Document", "title"],
];

/** A page whose first report has been taken. */
async function open() {
  const opened = await script.open(html, { selectors });
  const first = await opened.look();
  await opened.page.evaluate(() => {
    window.next = () =>
      window.bridge.call("nextReport").then(
        (report) => ({ report }),
        ({ message, stack }) => ({ message, stack }),
      );
    window.grow = () => document.getElementById("reply").append(document.createElement("span"), " two");
    window.breakDom = (type, name) => {
      const { prototype } = window[type];
      const original = Object.getOwnPropertyDescriptor(prototype, name);
      Object.defineProperty(prototype, name, {
        configurable: true,
        get: function brokenGetter() {
          throw new Error(`${name} is broken`);
        },
      });
      window.mend = () => Object.defineProperty(prototype, name, original);
    };
  });
  return { ...opened, first };
}

function expectFull(report, first) {
  expect(report.order).toEqual(first.order);
  expect(report.turns.map(({ blocks }) => blocks[0].text).sort()).toEqual(["Hi", "One two"]);
}

test.each(faults)("an exception in %s rejects the open call, and a full report follows", async (_, type, name) => {
  const { page, first } = await open();
  const [failed, after] = await page.evaluate(
    async (fault) => {
      const pending = window.next();
      window.breakDom(...fault);
      window.grow();
      const outcome = await pending;
      window.mend();
      return [outcome, await window.next()];
    },
    [type, name],
  );
  expect(failed).toEqual({ message: `${name} is broken`, stack: expect.stringContaining("brokenGetter") });
  expectFull(after.report, first);
});

test("exceptions while no call is open reject the next one, once", async () => {
  const { page, first } = await open();
  const [failed, after] = await page.evaluate(async () => {
    window.breakDom("MutationRecord", "addedNodes");
    window.grow();
    for (const title of ["a", "b", "c"]) {
      await Promise.resolve();
      document.body.title = title;
    }
    await Promise.resolve();
    window.mend();
    return [await window.next(), await window.next()];
  });
  expect(failed.message).toBe("addedNodes is broken");
  expectFull(after.report, first);
});

test("a lasting fault is retried after a pause, however eagerly main asks", async () => {
  const { page } = await open();
  const failures = await page.evaluate(async () => {
    window.breakDom("Document", "title");
    const seen = [];
    for (let poke = 2; poke < 6; poke++) {
      const pending = window.next();
      window.bridge.call("poke", poke);
      seen.push({ message: (await pending).message, at: performance.now() });
    }
    window.mend();
    return seen;
  });
  expect(failures.map(({ message }) => message)).toEqual(Array(4).fill("title is broken"));
  expect(failures[3].at - failures[0].at).toBeGreaterThan(600);
});
