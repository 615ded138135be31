import { execFile } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { pythonTool } from "../../scripts/setup/python.js";
import { Bridge, gate, plainNode, repoRoot } from "../support";

const bridge = new Bridge();
const [source, wheels, installed] = ["source", "wheels", "installed"].map((name) => join(bridge.dir, name));
const env = { ...bridge.env, PYTHONPATH: installed, PYTHONDONTWRITEBYTECODE: "1" };
const python = (args, extra = {}) =>
  promisify(execFile)(pythonTool("python3"), args, { env: { ...env, ...extra }, cwd: bridge.dir });

beforeAll(async () => {
  // Building leaves files in the source folder.
  cpSync(join(repoRoot, "python"), source, { recursive: true, filter: (path) => !/_cache$|\/build$/.test(path) });
  const pip = (...args) => python(["-m", "pip", ...args, "--no-index", "--quiet"]);
  await pip("wheel", source, "--no-build-isolation", "--wheel-dir", wheels);
  await pip("install", join(wheels, readdirSync(wheels)[0]), "--target", installed);
}, 600_000);
afterAll(() => bridge.dispose());

test("the example runs from an installed wheel, which has its types", async () => {
  await bridge.ok(["rpc", "panes"]);
  const { stdout } = await python([join(repoRoot, "examples", "compare.py"), "good morning"]);
  expect(stdout).toMatch(/^## demo\n.*good morning/s);
  expect(readdirSync(join(installed, "ai_cli_bridge"))).toContain("py.typed");
  await bridge.quit();
});

test("the client's own tests pass against the app, which it starts", { timeout: 240_000 }, async () => {
  await bridge.target({}, {}, "echo");
  const [refusing, endless] = [await bridge.target({}, {}, "refusing"), await bridge.target({}, {}, "endless")];
  refusing.site.reply({ refuse: "Not today" });
  endless.site.reply(...Array.from({ length: 3 }, () => ["Half ", { until: gate().opened }]));
  const { stderr } = await python(["-m", "unittest", "discover", "-s", join(repoRoot, "python", "tests")], {
    BRIDGE_TEST_COMMAND: JSON.stringify([plainNode, bridge.cli]),
  });
  expect(stderr).toMatch(/Ran [1-9]\d* tests.*\nOK\n$/s);
  expect(endless.site.log.slice(0, 2).map(({ state }) => state)).toEqual(["stopped", "stopped"]);
});
