import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { startPageOf } from "../../../src/main/conversation/conversation-url";
import { appFrom } from "../../../src/main/panes/app/app-command";
import { planLaunch } from "../../../src/main/panes/app/launch-plan";
import { Configs } from "../../../src/main/targets/configs";
import { InstalledFixes } from "../../../src/main/targets/fixes/installed-fixes";
import { homePaths } from "../../../src/node/paths";

const cwd = mkdtempSync(join(tmpdir(), "app-commands-"));
afterAll(() => rmSync(cwd, { recursive: true }));
writeFileSync(
  join(cwd, "package.json"),
  JSON.stringify({ scripts: { dev: "electron-vite dev", start: "electron .", own: "electron-vite dev -- -x" } }),
);
writeFileSync(join(cwd, "My App"), "");
const configs = new Configs(homePaths({ AI_CLI_BRIDGE_HOME: cwd }));
mkdirSync(configs.paths.config);

test.each([
  ["/opt/notes/notes -x", "-x --remote-debugging-pipe"],
  ["env A=1 /opt/notes/notes", "A=1 /opt/notes/notes --remote-debugging-pipe"],
  ["node_modules/.bin/electron .", ". --remote-debugging-port=0"],
  ["npm start", "start -- --remote-debugging-port=0"],
  ["npm run dev", "run dev -- -- --remote-debugging-port=0"],
  ["npm run own", "run own -- --remote-debugging-port=0"],
  ["pnpm dev", "dev -- --remote-debugging-port=0"],
  ["npx electron-vite dev -- -x", "electron-vite dev -- -x --remote-debugging-port=0"],
])("%s is given the arguments %s", (line, args) => {
  expect(planLaunch(line.split(" "), { cwd }, { env: {}, isRoot: false }).args.join(" ")).toBe(args);
});

test("an app gets none of our own variables", () => {
  const env = { LANG: "fr", AI_CLI_BRIDGE_VAULT_PASSWORD: "x", AI_CLI_BRIDGE_HOME: "/a", ELECTRON_RUN_AS_NODE: "1" };
  expect(planLaunch(["/a"], { env: { A: "1" } }, { env, isRoot: false }).env).toEqual({ LANG: "fr", A: "1" });
});

test("--app takes a program, a command line or a project", () => {
  expect(appFrom("My App", cwd)).toEqual({ command: [join(cwd, "My App")], cwd });
  expect(appFrom(`A=b=c notes "two words"`, cwd)).toEqual({ command: ["notes", "two words"], cwd, env: { A: "b=c" } });
  expect(appFrom(".", cwd)).toEqual({ command: ["npm", "run", "dev"], cwd });
  expect(() => appFrom("cd app && npm start", cwd)).toThrow("no shell runs it");
});

test.each([
  ["http://localhost:5173/#/chat/12", "http://localhost:5173/"],
  ["http://localhost:5173/c/ab12", "http://localhost:5173/"],
  ["file:///opt/a/main.html?window=main", "file:///opt/a/main.html?window=main"],
  ["file:///opt/a/main.html?chat=7", "file:///opt/a/main.html"],
])("an app that is found at %s starts at %s", (found, start) => {
  expect(startPageOf(found, { base_url: "about:blank" })).toBe(start);
});

const appConfig = (app, more?) => () => configs.resolve("x", { host: "app", app, ...more }, {});

test("a debugging address must be on this machine, and an app needs one way to be reached", () => {
  for (const address of ["9222", "localhost:9222", "http://[::1]:9222/"]) expect(appConfig({ address })).not.toThrow();
  for (const address of ["chat.test:9222", "127.0.0.1.chat.test:1", "127.0.0.1:1@chat.test:2", "localhost"])
    expect(appConfig({ address })).toThrow("a port on this machine");
  for (const app of [undefined, { command: ["a"], address: "9222" }])
    expect(appConfig(app)).toThrow("either a command");
  expect(appConfig({ command: "a -b" })).toThrow("must be a list");
  expect(appConfig({ address: "9222" }, { throwaway: true })).toThrow("needs app.command");
});

test("a fix can't set a command, whatever is allowed", () => {
  const install = () =>
    new InstalledFixes(configs).install("x", { host: "app", app: { command: ["a"] } }, ["host", "app"]);
  expect(install).toThrow("no fix may");
  expect(configs.configured()).toEqual([]);
});
