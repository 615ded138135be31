import { readdirSync, readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { Bridge } from "../support";

const bridge = new Bridge({ AI_CLI_BRIDGE_RESPONSE_STABILITY_MS: "500" });
afterAll(() => bridge.dispose());

/** A target whose config fits the site as it was before the redesign. */
async function redesigned(options, config = {}) {
  const target = await bridge.target({}, config);
  Object.assign(target.site.options, options);
  return target;
}

const seeds = process.env.BRIDGE_TEST_LONG ? 100 : 10;

test(
  `${seeds} redesigns give the right reply or E004, and no wrong control is touched`,
  { timeout: seeds * 30_000 },
  async () => {
    const pending = Array.from({ length: seeds }, (_, seed) => seed + 1);
    const refused = [];
    const lane = async () => {
      for (let seed = pending.shift(); seed; seed = pending.shift()) {
        const { site, run, close } = await redesigned({
          redesign: seed,
          placeholder: seed % 2 === 0,
          noise: { clock: seed % 5 === 0 },
        });
        const reply = seed % 3 ? `Reply **${seed}** has a list:\n\n- one\n- two\n\nAnd an end.` : "Yes.";
        site.reply(reply);
        const { code, stdout, stderr } = await run(["ask", `Question number ${seed}`]);
        if (stderr.includes("E004") && stdout === "") refused.push(`${seed}: ${stderr}`);
        else expect({ seed, code, stdout }, stderr).toEqual({ seed, code: 0, stdout: `${reply}\n` });
        expect(site.decoyTouches, `seed ${seed}`).toEqual([]);
        await close();
        await site.close();
      }
    };
    await Promise.all([lane(), lane(), lane()]);
    expect(refused.length, refused.join("\n")).toBeLessThanOrEqual(seeds * 0.05);
  },
);

describe.concurrent("after a redesign", () => {
  const states = async (target) => {
    const { selectors } = JSON.parse((await target.run(["doctor", "--json"])).stdout);
    return Object.fromEntries(selectors.map(({ part, state }) => [part, state]));
  };

  test("the fallback is announced once, and doctor repairs the config and takes that back", async () => {
    const target = await bridge.target();
    const { site, name } = target;
    const config = () => JSON.parse(readFileSync(bridge.path("config", `${name}.json`), "utf8"));
    const original = config();
    await target.ok(["ask", "Before"]);
    expect(await states(target)).toMatchObject({ input_box: "matching", spinner: "not_expected" });
    await target.close();

    site.options.redesign = 7;
    expect((await target.run(["ask", "First"])).stderr).toMatch(/fallback for input_box .*message_blocks/);
    const second = await target.run(["ask", "First"]);
    expect(second.stdout).toBe("You said: First\n");
    expect(second.stderr).not.toContain("fallback");
    expect((await target.json(["status"])).notice).toContain("fallback");
    expect(await states(target)).toMatchObject({
      input_box: "fallback",
      send_button: "fallback",
      message_blocks: "fallback",
    });

    await target.ok(["doctor", "--repair"]);
    expect(await states(target)).toMatchObject({
      input_box: "matching",
      send_button: "matching",
      message_blocks: "matching",
    });
    expect((await target.json(["status"])).notice).toBeUndefined();
    await target.ok(["doctor", "--undo"]);
    expect(config()).toEqual(original);
    expect((await target.run(["doctor", "--undo"])).stderr).toContain("no repair to undo");
  });

  test("a reply is found when only the replies' selector has broken", async () => {
    const { ok } = await bridge.target({}, { selectors: { message_blocks: ".from-user, .gone" } });
    expect(await ok(["ask", "Hello there"])).toBe("You said: Hello there\n");
  });

  test("an earlier reply to the same prompt is not the answer", async () => {
    const { site, ok, open } = await redesigned({ redesign: 11 });
    const { url } = site.seed("Old", ["Continue", "The old reply."]);
    await open("--conversation", url);
    site.reply([{ pause: 1500 }, "The new reply."]);
    expect(await ok(["ask", "Continue"])).toBe("The new reply.\n");
  });

  test("with fallbacks off, turns that can't be found are E004 once the page is quiet, and leave evidence", async () => {
    const target = await bridge.target(
      {},
      { fallbacks: false, selectors: { message_blocks: ".gone", user_blocks: ".gone" } },
    );
    const { stdout, stderr } = await target.run(["ask", "A private question", "--timeout", "600"]);
    expect(stdout).toBe("");
    expect(stderr).toMatch(/E004.*message_blocks.*Best candidates.*\(\d\.\d\d\)/);
    expect(await states(target)).toMatchObject({ message_blocks: "missing" });
    const files = readdirSync(bridge.path("logs")).filter(
      (file) => file.startsWith("failure-") && file.includes(`-${target.name}.`),
    );
    expect(new Set(files.map((file) => file.split(".").at(-1)))).toEqual(new Set(["json", "png"]));

    const report = readFileSync((await target.json(["doctor", "--report"])).path, "utf8");
    expect(report).toContain('<article class="from-user" data-testid="user-turn" data-message-id>');
    expect(report).not.toMatch(/private|127\.0|\/c\/|Ask anything|Send Message/);
  });

  test("a failure leaves nothing where history is off", async () => {
    const { site, run, name } = await bridge.target({}, { history: false });
    site.reply({ refuse: "Usage limit reached." });
    expect((await run(["ask", "Hello"])).code).toBe(6);
    expect(readdirSync(bridge.path("logs")).filter((file) => file.includes(`-${name}.`))).toEqual([]);
  });
});
