import { existsSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { pageServer } from "../support/page-server";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const serve = await pageServer();
const own = (name) => JSON.parse(readFileSync(bridge.path("config", `${name}.json`), "utf8"));
const fixFile = (fix) => bridge.file("fix.json", typeof fix === "string" ? fix : JSON.stringify(fix));
const install = (fix, ...flags) => bridge.run(["presets", "install", fixFile(fix), ...flags]);

test("an export holds the repairs, and nothing about the person", async () => {
  bridge.configure("ada-work", {
    extends: "demo",
    label: "Ada at Acme",
    base_url: "https://chat.example/ada?token=secret",
    allow_page_script: true,
    history: false,
    note: "Ada's",
    send_with: "enter",
    selectors: {
      send_button: ['[aria-label="Send message"]', 'form:has([title="Ada Lovelace"]) button', "#go"],
      scope: "#chat-123e4567-e89b-12d3-a456-426614174000",
      ignore: null,
    },
  });
  const { stdout, stderr } = await bridge.run(["presets", "export", "ada-work"]);
  expect(JSON.parse(stdout)).toEqual({
    schema_version: "1.0.0",
    ai_target: "demo",
    extends: "demo",
    send_with: "enter",
    selectors: { send_button: ['[aria-label="Send message"]', "#go"], ignore: [] },
  });
  expect(stderr).toMatch(/Left out.*Ada Lovelace[^]*Left out.*selectors.scope/);
});

test("a fix is shown, installed only after a yes, and undone around later edits", async () => {
  const fix = { extends: "demo", later_key: true, selectors: { send_button: "#go" } };
  const unasked = await install(fix);
  expect(unasked).toMatchObject({
    code: 8,
    stdout: 'Changes to demo:\nselectors.send_button\n  - "#send"\n  + "#go"\n',
  });
  expect((await install(fix, "--yes", "--dry-run")).code).toBe(0);
  expect(existsSync(bridge.path("config", "demo.json"))).toBe(false);

  expect((await install(fix, "--yes")).stderr).toContain("left out: later_key");
  expect(own("demo")).toEqual({ extends: "demo", ai_target: "demo", selectors: { send_button: "#go" } });
  await bridge.ok(["presets", "undo", "demo"]);
  expect(existsSync(bridge.path("config", "demo.json"))).toBe(false);
  expect((await bridge.run(["presets", "undo", "demo"])).stderr).toContain("no installed fix");

  await install(fix, "--yes");
  const installed = own("demo");
  bridge.configure("demo", { ...installed, selectors: { send_button: "#mine" } });
  expect((await bridge.run(["presets", "undo", "demo"])).stderr).toContain("has been edited since");
  bridge.configure("demo", { ...installed, label: "Mine" });
  await bridge.ok(["presets", "undo", "demo"]);
  expect(own("demo")).toEqual({ extends: "demo", label: "Mine", selectors: {} });
});

test("each address and permission needs a yes that --yes doesn't give", async () => {
  const before = { extends: "demo", history: false };
  bridge.configure("guarded", before);
  const access = {
    base_url: "https://other.example/",
    hosts: ["other.example"],
    conversation_url: null,
    temporary_url: "a",
    login_url: "b",
    human_check_url: "c",
    allow_page_script: true,
    history: true,
    host: "browser",
    log_level: "trace",
  };
  const fix = { ...access, selectors: { temporary_chat: ".never", spinner: ".busy" } };
  const refused = await install(fix, "-t", "guarded", "--yes");
  expect(refused.code).toBe(8);
  expect(/stored: (.*)\. Nothing/.exec(refused.stderr)[1].split(", ").sort()).toEqual(
    [...Object.keys(access), "selectors.temporary_chat"].sort(),
  );
  expect(own("guarded")).toEqual(before);
  expect((await install(fix, "-t", "guarded", "--yes", "--allow-access")).code).toBe(0);
  expect(own("guarded")).toMatchObject(access);
  await bridge.ok(["presets", "undo", "guarded"]);
  expect(own("guarded")).toEqual(before);
});

test("a fix mends a broken config, and still can't slip a permission in", async () => {
  bridge.configure("cracked", { extends: "demo", history: false, selectors: { spinner: "div[" } });
  const fix = { ai_target: "cracked", selectors: { spinner: ".busy" } };
  expect((await install({ ...fix, history: true }, "--yes")).code).toBe(8);
  expect((await install(fix, "--yes")).code).toBe(0);
  expect(own("cracked")).toMatchObject({ history: false, selectors: fix.selectors });
});

test.for([
  ['{"extends": "demo",}', "a comma after the last entry"],
  [{ extends: "demo", selectors: { spinner: "div[" } }, "selectors.spinner is not a valid CSS selector"],
  [{ extends: "demo", schema_version: "2.0.0", selectors: {} }, "E008"],
  [{ selectors: { spinner: "p" } }, "names no target"],
  [{ ai_target: "demo", extends: "claude", selectors: {} }, "which demo doesn't extend"],
  [{ ai_target: "demo", version: 3 }, "holds no selectors or settings"],
])("%j is refused with its cause", async ([fix, cause]) => {
  expect(await install(fix, "--yes")).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test("a fix from an address is fetched once, and mends a target in the running app", async ({ target }) => {
  const good = await target();
  const exported = await bridge.ok(["presets", "export", good.name]);
  bridge.configure("broken", good.site.config({ fallbacks: false, selectors: { send_button: ".gone" } }));
  expect((await bridge.run(["ask", "-t", "broken", "One"])).code).toBe(2);

  let fetches = 0;
  const url = serve("fix", (_, response) => response.end(exported, () => fetches++));
  const moved = serve("moved", (_, response) => response.writeHead(302, { location: url }).end());
  const from = (address, ...flags) =>
    bridge.run(["presets", "install", address, "-t", "broken", "--yes", ...flags], {
      env: { AI_CLI_BRIDGE_TIMEOUT_APPROVAL: "1" },
    });
  expect((await from(moved)).stderr).toContain(`leads on to ${url}`);
  expect((await from(url, "--mode", "safe")).code).toBe(8);
  expect(fetches).toBe(0);

  expect((await from(url)).code).toBe(0);
  expect(fetches).toBe(1);
  expect(await bridge.ok(["ask", "-t", "broken", "Two"])).toBe("You said: Two\n");
});
