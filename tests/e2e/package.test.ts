import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { FuseV1Options, getCurrentFuseWire } from "@electron/fuses";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { layouts, makeBundle } from "../../scripts/package/bundle.js";
import { copyApp, setFuses } from "../../scripts/package/contents.js";
import { Bridge, plainNode, repoRoot, until } from "../support";
import { expectFailure } from "../support/expect-failure";

function newBridge(...args) {
  const bridge = new Bridge(...args);
  onTestFinished(() => bridge.dispose());
  return bridge;
}

describe.runIf(process.platform === "linux")("npm run package", () => {
  test("refuses an Electron that is out of date", () => {
    const bridge = newBridge();
    bridge.file("old/electron", "");
    const env = { ...bridge.env, ELECTRON_OVERRIDE_DIST_PATH: dirname(bridge.file("old/version", "41.1.0")) };
    expect(spawnSync(plainNode, ["scripts/package.js"], { cwd: repoRoot, env, encoding: "utf8" })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/41\.1\.0 .* is out of date.*--allow-outdated-electron/),
    });
  });

  /** Stands in for the packager, which would download that system's Electron. The program holds only its fuses. */
  async function bundleFor(platform, resources, fuses) {
    const bridge = newBridge();
    const wire = Buffer.from("dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x0810110001", "latin1");
    const bundle = await makeBundle({ platform, arch: "arm64" }, async ({ dir }) => {
      bridge.file(`a bundle/${fuses}`, wire);
      cpSync(dir, join(bridge.dir, "a bundle", resources, "app"), { recursive: true });
      return [join(bridge.dir, "a bundle")];
    });
    const app = join(bundle, resources, "app");
    expect(existsSync(join(app, `node_modules/better-sqlite3/prebuilds/${platform}-arm64.node`))).toBe(true);
    const states = await getCurrentFuseWire(join(bundle, layouts[platform].electron));
    const on = (name) => String.fromCharCode(states[FuseV1Options[name]]) === "1";
    const names = [
      "RunAsNode",
      "EnableCookieEncryption",
      "EnableNodeOptionsEnvironmentVariable",
      "EnableNodeCliInspectArguments",
    ];
    expect(names.filter(on)).toEqual(["RunAsNode", "EnableCookieEncryption"]);
    return { bridge, bundle, command: join(bundle, layouts[platform].command) };
  }

  test("gives a macOS app its fuses, and a command that works through a link", async () => {
    const contents = "AI-CLI-Bridge.app/Contents";
    const framework = `${contents}/Frameworks/Electron Framework.framework/Electron Framework`;
    const { bridge, bundle, command } = await bundleFor("darwin", `${contents}/Resources`, framework);
    chmodSync(
      bridge.file(`a bundle/${contents}/MacOS/AI-CLI-Bridge`, `#!/bin/sh\nexec "${process.execPath}" "$@"\n`),
      0o755,
    );
    symlinkSync(command, join(bundle, "link"));
    expect(await bridge.shell(`"${bundle}/link" --version`)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^\d+\./),
    });
  });

  test("gives a Windows folder its fuses, and a command whose paths exist", async () => {
    const { command } = await bundleFor("win32", "resources", "AI-CLI-Bridge.exe");
    const paths = [...readFileSync(command, "utf8").matchAll(/"%~dp0(.+?)"/g)];
    expect(paths.map(([, path]) => existsSync(join(dirname(command), path.replaceAll("\\", "/"))))).toEqual([
      true,
      true,
    ]);
  });

  test.runIf(process.env.BRIDGE_TEST_LONG)(
    "keeps sign-ins when the fuses are flipped, and encrypts new ones",
    async () => {
      const plain = newBridge();
      const [runtime, app] = [join(plain.dir, "electron"), join(plain.dir, "app")];
      cpSync(dirname(process.execPath), runtime, { recursive: true });
      await setFuses(join(runtime, "electron"));
      mkdirSync(app);
      copyApp(app, "linux", process.arch);
      const env = {
        AI_CLI_BRIDGE_HOME: plain.home,
        ELECTRON_OVERRIDE_DIST_PATH: runtime,
        XDG_CURRENT_DESKTOP: undefined,
      };
      const packaged = newBridge(env, join(app, "out/cli/index.cjs"));
      const [earlier, later] = [await plain.target({ signIn: "form" }), await plain.target({ signIn: "form" })];
      async function signIn(bridge, { name, site }) {
        const opening = bridge.run(["open", name]);
        await until(() => site.openTabs > 0, "the sign-in page");
        await site.person.signIn();
        expect((await opening).code).toBe(0);
        await plain.quit();
      }
      function storedCookie({ name }) {
        const database = new Database(plain.path("data", "profiles", name, "Cookies"), { readonly: true });
        const row = database.prepare("SELECT value, length(encrypted_value) > 0 AS encrypted FROM cookies").get();
        database.close();
        return row;
      }

      await signIn(plain, earlier);
      await signIn(packaged, later);
      expect(storedCookie(later)).toEqual({ value: "", encrypted: 1 });
      expectFailure(await later.run(["ask", "Hello"]), "E010", "Use the package");
      await plain.quit();
      for (const { name } of [earlier, later])
        expect(await packaged.ok(["ask", "-t", name, "Hello"])).toContain("Hello");
      await plain.quit();

      writeFileSync(join(plain.dir, "probe.js"), "console.log(Boolean(require('inspector').url())); process.exit()");
      const probe = (electron) =>
        spawnSync(electron, ["--no-sandbox", "--inspect=127.0.0.1:0", join(plain.dir, "probe.js")], { env: plain.env });
      expect(
        [process.execPath, join(runtime, "electron")].map((electron) => String(probe(electron).stdout).trim()),
      ).toEqual(["true", "false"]);
    },
  );
});
