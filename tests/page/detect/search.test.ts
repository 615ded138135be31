import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { preset } from "../read/reader";
import { startPageScript } from "../page-script";

let script;
beforeAll(async () => void (script = await startPageScript()), 120_000);
afterAll(() => script?.close());

const captures = join(import.meta.dirname, "../../../../shared/captures");
const manifest = existsSync(captures) ? JSON.parse(readFileSync(join(captures, "manifest.json"), "utf8")) : [];

test.skipIf(manifest.length === 0)(
  "saved pages with broken turn selectors list the right roles, or say that they missed them",
  { timeout: 180_000 },
  async () => {
    const unlisted = [];
    for (const { file, user_turns } of manifest.filter((entry) => entry.user_turns > 0)) {
      const config = preset(file.split("/")[0]);
      const broken = {
        ...config,
        selectors: { ...config.selectors, message_blocks: [".gone"], user_blocks: [".gone"] },
      };
      const { look } = await script.open(readFileSync(join(captures, file), "utf8"), broken);
      const { order = [], turns, signals } = await look();
      const roles = order.map((ref) => turns.find((turn) => turn.ref === ref).role);
      if (signals.guesses.scores.message_blocks)
        expect.soft(roles, file).toEqual(Array(user_turns).fill(["user", "assistant"]).flat());
      else {
        expect.soft(signals.guesses.turnsMissed, file).toBe(true);
        unlisted.push(file);
      }
    }
    expect(unlisted.length, unlisted.join()).toBeLessThanOrEqual(3);
  },
);

describe("controls", () => {
  const wide = 'style="width:600px"';
  const found = async (html) => {
    const { page, call } = await script.open(html, {});
    const { found: selectors } = await call("examine", []);
    const marks = (list = []) => page.evaluate((css) => css.map((one) => document.querySelector(one).lang), list);
    return [...(await marks(selectors.input_box)), ...(await marks(selectors.send_button))];
  };

  test.each([
    ["a search box", `<form><input ${wide} placeholder="Search messages"><button>Submit</button></form>`],
    ["a sign-in form", `<form><input ${wide}><input type="password"><button type="submit">Submit</button></form>`],
    ["an editor in a reply", `<article><div contenteditable ${wide}>Dear Sam</div><button>Send</button></article>`],
    ["a code editor", `<div class="cm-editor"><div contenteditable ${wide}>x</div></div>`],
    ["a feedback form", `<form><textarea ${wide} placeholder="Your feedback"></textarea><button>Send</button></form>`],
    [
      "one of two that are alike",
      `<form><textarea ${wide} placeholder="Message"></textarea><button>Send</button></form>`.repeat(2),
    ],
  ])("%s is not the composer", async (_, html) => expect(await found(html)).toEqual([]));

  const composer = (controls) =>
    `<div><textarea lang="composer" ${wide} placeholder="Message"></textarea>${controls}</div>`;
  test.each([
    ["by its name", '<button lang="send" aria-label="Envoyer">→</button><button>Attach</button>', ["send"]],
    ["by its icon", '<button>+</button><button lang="send"><i class="fa-paper-plane"></i></button>', ["send"]],
    ["not among bare buttons", "<button>◆</button><button>●</button>", []],
    ["not as another kind of sending", "<button>Send by email</button><button>Send voice message</button>", []],
  ])("Send is found %s", async (_, controls, send) =>
    expect(await found(composer(controls))).toEqual(["composer", ...send]),
  );
});
