import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { Configs } from "../../../src/main/targets/configs";
import { withoutSecrets } from "../../../src/main/targets/log";
import { targetName } from "../../../src/main/targets/target-name";
import { homePaths } from "../../../src/node/paths";
import { configSchema, parts } from "../../../src/shared/config";

const home = mkdtempSync(join(tmpdir(), "configs-"));
const configs = new Configs(homePaths({ AI_CLI_BRIDGE_HOME: home }));
mkdirSync(configs.paths.config);
afterAll(() => rmSync(home, { recursive: true }));

const selectors = { input_box: "textarea[placeholder*=Ask]", send_button: ".todo-list button", message_blocks: ".m" };
const valid = { schema_version: "1.0.0", label: "Café’s", base_url: "https://chat.test", selectors };
const text = JSON.stringify(valid, null, 2);

function load(contents, env = {}) {
  writeFileSync(
    configs.path("x"),
    typeof contents === "string" || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents),
  );
  try {
    return configs.load("x", env);
  } catch (error) {
    return error;
  }
}

test.each([
  ["a BOM and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16 big-endian", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(text.replace("’", "\x92"), "latin1")],
])("a config saved with %s loads as the clean one does", (_, contents) => {
  expect(load(contents).config).toEqual({ ...load(text).config, label: "Café’s" });
});

test("a config that is not Unicode gets a warning that names the encoding chosen", () => {
  const { warnings } = load(Buffer.from(text.replace("’", "\x92"), "latin1"));
  expect(warnings).toEqual([expect.stringMatching(/read as windows-1252.*save it as UTF-8/)]);
});

test("a trailing comma is reported on its own line", () => {
  expect(load('{\n  "a": 1,\n}').message).toMatch(/line 2, column 9: a comma after the last entry/);
});

test.each([
  [{ selectors: { ...selectors, spinner: "<your selector>" } }, /selectors.spinner is still a placeholder/],
  [{ selectors: { input_box: "a", send_button: "b" } }, /selectors.message_blocks is required/],
  [{ timeouts: { page_load: 4 } }, /timeouts.page_load must be a number from 5 to 120/],
  [{ extends: "../x" }, /extends must name a preset/],
])("%j is E003 and names its key", (change, message) => {
  expect(load({ ...valid, ...change })).toMatchObject({ code: "E003", message: expect.stringMatching(message) });
});

test.each([
  ["//div", /selectors.spinner is XPath/],
  ["div[", /selectors.spinner is not a valid CSS selector/],
])("the selector %s is E004", (spinner, message) => {
  const failure = load({ ...valid, selectors: { ...selectors, spinner } });
  expect(failure).toMatchObject({ code: "E004", message: expect.stringMatching(message) });
});

test("the environment overrides time-outs, within their bounds, and never selectors", () => {
  const { config } = load(valid, { AI_CLI_BRIDGE_TIMEOUT_PAGE_LOAD: "45", AI_CLI_BRIDGE_SELECTORS_INPUT_BOX: "p" });
  expect([config.timeouts.page_load, config.selectors.input_box]).toEqual([45, [selectors.input_box]]);
  expect(load(valid, { AI_CLI_BRIDGE_TIMEOUT_PAGE_LOAD: "soon" }).message).toMatch(
    /from AI_CLI_BRIDGE_TIMEOUT_PAGE_LOAD/,
  );
});

test("unknown fields give one warning", () => {
  const { warnings } = load({ ...valid, colour: 1, timeouts: { nap: 1 } });
  expect(warnings).toEqual([expect.stringContaining("colour, timeouts.nap")]);
});

test("a config's keys win over its preset's, and null takes one away", () => {
  const { config } = load({ extends: "demo", selectors: { input_box: "#mine", done_marker: null } });
  const preset = configs.load("demo").config.selectors;
  expect(config.selectors).toEqual({ ...preset, input_box: ["#mine"], done_marker: undefined });
});

test("whatever a config file holds, it loads or gets E003, E004 or E008", () => {
  const key = fc.constantFrom(...Object.keys(configSchema.shape));
  const changed = fc.tuple(key, fc.jsonValue()).map(([name, value]) => ({ ...valid, [name]: value }));
  const selector = fc.tuple(fc.constantFrom(...parts), fc.oneof(fc.string(), fc.jsonValue()));
  const reselected = selector.map(([part, value]) => ({ ...valid, selectors: { ...selectors, [part]: value } }));
  const damaged = fc
    .tuple(fc.nat(text.length), fc.string())
    .map(([at, junk]) => text.slice(0, at) + junk + text.slice(at + 1));
  const bytes = fc.uint8Array().map((array) => Buffer.from(array));
  const outcome = (contents) => {
    const result = load(contents);
    expect(result.config ? "loaded" : result.code).toMatch(/^(loaded|E003|E004|E008)$/);
  };
  fc.assert(fc.property(fc.oneof(changed, reselected, damaged, bytes), outcome), { seed: 7, numRuns: 600 });
});

test.each([
  ["My  AI!", "my_ai"],
  ["a__b", "a_b"],
  ["../../etc", "etc"],
  ["x".repeat(40), "x".repeat(32)],
])("the name %s becomes %s", (given, name) => {
  expect(targetName(given)).toBe(name);
});

test("a log line loses credentials, queries and tokens", () => {
  const line = withoutSecrets(
    "at https://me:pw@a.test/login/Zx81k?code=1#t=2 with password: hunter2 and Bearer abc.def",
  );
  expect(line).toBe("at https://a.test/login/…?… with password: … and Bearer …");
});
