import { readFileSync } from "node:fs";
import { afterAll, describe, expect } from "vitest";
import { startPageScript } from "../page/page-script";
import { replay } from "../page/replay-report";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const script = await startPageScript();
afterAll(() => script.close());

/** The tests run at once, and share the script's one page. */
let replays = Promise.resolve();
function replayInTurn(check, selectors) {
  const result = replays.then(() => replay(script, check, selectors));
  replays = result.catch(() => {});
  return result;
}

async function verify(name, ...flags) {
  const { code, stdout, stderr } = await bridge.run(["verify", name, "--yes", "--json", ...flags]);
  expect(stdout, stderr).not.toBe("");
  const result = JSON.parse(stdout);
  const failures = result.checks.filter(({ status }) => status === "failed");
  const others = result.checks.filter(({ status }) => status !== "passed");
  return {
    ...result,
    code,
    failures: Object.fromEntries(failures.map(({ ability, parts }) => [ability, parts])),
    notPassed: Object.fromEntries(others.map(({ ability, status }) => [ability, status])),
  };
}

/** Answers as a model might: in its own words, and with only some of the formatting. */
const paraphrasing = (prompt) =>
  /count/i.test(prompt)
    ? { steps: [`Sure: ${"one two three ".repeat(20)}Finis.`], tokenMs: 80, tokenLength: 4 }
    : "Here you are, in **colour**:\n\n1. two trees\n\n```\nx\n```";

test("nothing is sent without a yes", async ({ target }) => {
  const { name, site } = await target();
  const { code, stderr } = await bridge.run(["verify", name]);
  expect(code).toBe(8);
  expect(stderr).toMatch(/up to 4 short prompts.*Nothing was sent.*--yes/);
  expect(site.prompts).toEqual([]);
});

test("the demo passes, `targets` shows the date, and the pane is back in its conversation", async () => {
  const [{ conversation_url }] = [await bridge.json(["ask", "-t", "demo", "Mine"])].flat();
  const result = await verify("demo");
  expect(result.notPassed, JSON.stringify(result.checks)).toEqual({});
  expect(result).toMatchObject({ code: 0, ok: true, prompts_sent: 4, repairs: [] });
  expect(await bridge.ok(["targets"])).toMatch(new RegExp(`^demo .* verified ${result.time.slice(0, 10)}$`, "m"));
  expect((await bridge.json(["status", "-t", "demo"])).conversation_url).toBe(conversation_url);
});

describe.concurrent("on a scripted site", () => {
  test("a model that paraphrases passes, and what the site lacks is not offered", async ({ target }) => {
    const { name, site } = await target({ respond: paraphrasing, stopButton: false, urlAt: "never" });
    const result = await verify(name);
    expect(result.notPassed).toEqual({ stop: "not_offered", models: "not_offered", reopen: "not_offered" });
    expect(result.code).toBe(0);
    expect(site.prompts).toHaveLength(result.prompts_sent);
  });

  test("a usage limit is no failure, and nothing more is sent", async ({ target }) => {
    const { name, site } = await target();
    site.reply(paraphrasing(""), [{ limit: "You have reached your limit" }]);
    const result = await verify(name);
    expect(result).toMatchObject({ code: 0, not_proved: ["attach", "stop", "models", "background"] });
    expect(site.prompts).toHaveLength(2);
    expect(await bridge.ok(["targets"])).toMatch(new RegExp(`^${name} .* partly verified`, "m"));
  });
});

describe.concurrent("a broken config has its part named", () => {
  test.for([
    ["send_button", ".gone", { fallbacks: false }, { delivery: ["send_button"] }],
    ["done_marker", ".gone", {}, { selectors: ["done_marker"] }],
    // The stream makes up for the code in the first reply, but not in the reopened one.
    ["ignore", "pre", {}, { reopen: ["ignore"] }],
    ["stop_button", ".gone", {}, { stop: ["stop_button"] }],
    ["file_upload_input", ".gone", {}, { attach: ["file_upload_input"] }],
    ["model_picker", ".gone", {}, { models: ["model_picker"] }],
  ])("%s", { timeout: 120_000 }, async ([part, css, config, failures], { target }) => {
    const options = { respond: paraphrasing, models: ["Small", "Large"] };
    const { name, site } = await target(options, { ...config, selectors: { [part]: css } });
    site.seed("Ada's divorce", 2);
    const result = await verify(name);
    expect(result.failures, JSON.stringify(result.checks)).toEqual(failures);
    expect(result.code).toBe(2);

    const text = readFileSync(result.report_path, "utf8");
    expect(text).not.toMatch(/\bAda|divorce|two trees|127\.0\.0\.1/i);
    const report = JSON.parse(text);
    const check = report.checks.find(({ page }) => page);
    expect(await replayInTurn(check, report.selectors)).toEqual(check.page.matches);
  });
});

test("a stale selector fails although a fallback works, and its repair passes", { timeout: 120_000 }, async () => {
  bridge.configure("stale", { extends: "demo", selectors: { send_button: "#gone" } });
  const first = await verify("stale", "--repair");
  expect(first).toMatchObject({ code: 2, repaired: true, repairs: [{ part: "send_button" }] });
  expect(first.failures).toEqual({ selectors: ["send_button"] });
  const second = await verify("stale");
  expect(second.notPassed, JSON.stringify([first.repairs, second.checks])).toEqual({});
});

test("formatting that the page draws and a selector drops fails Markdown", async () => {
  bridge.configure("lossy", { extends: "demo", selectors: { ignore: "table", model_option: ".gone" } });
  const { failures, report_path } = await verify("lossy");
  expect(failures).toEqual({ markdown: ["ignore"], models: ["model_option"] });
  expect(JSON.parse(readFileSync(report_path, "utf8")).preset).toBe("demo");
});

test("doctor and verify name a sign-in or an outage, and blame no selector", async ({ target }) => {
  const problems = async ({ run }) => {
    const { checks, selectors } = JSON.parse((await run(["doctor", "--json"])).stdout);
    expect(selectors).toEqual([]);
    return checks.filter(({ status }) => status !== "ok").map(({ name }) => name);
  };
  const out = await target({ signIn: "form" });
  expect(await bridge.run(["verify", out.name, "--yes"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("signed out"),
  });
  expect(await problems(out)).toEqual(["Sign-in"]);

  const down = await target();
  await down.open();
  await down.site.close();
  expect(await problems(down)).toEqual(["Site"]);
  await down.run(["reload"]);
  expect(await problems(down)).toEqual(["Site"]);
});
