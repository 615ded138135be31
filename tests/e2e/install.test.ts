// Installs for real, so it runs only with `npm run test:long`. npm gets the last commit, not the working tree.
import { execFile } from "node:child_process";
import { existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Bridge, isAlive, repoRoot, until } from "../support";

describe.runIf(process.env.BRIDGE_TEST_LONG)("installed outside the checkout", () => {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|ELECTRON_RUN_AS_NODE|NODE_ENV)/.test(name));
  let folder;
  let clone;
  const run = async (command, args, cwd = folder) =>
    (await promisify(execFile)(command, args, { cwd, env: Object.fromEntries(inherited) })).stdout.trim();

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "bridge-install-"));
    clone = join(folder, "clone");
    await run("git", ["clone", "--quiet", repoRoot, clone]);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  async function installAndAsk(source) {
    const bridge = new Bridge();
    onTestFinished(() => bridge.dispose());
    const prefix = join(bridge.dir, "a prefix");
    await run("npm", ["install", "--global", "--prefix", prefix, source]);
    expect(lstatSync(join(prefix, "lib/node_modules/ai-cli-bridge")).isDirectory()).toBe(true);
    const cli = `"${prefix}/bin/ai-cli-bridge"`;
    expect(await bridge.shell(`${cli} ask -t demo hello`)).toMatchObject({
      code: 0,
      stderr: expect.not.stringMatching(/E0\d\d/),
      stdout: expect.stringMatching("hello"),
    });
    expect((await bridge.shell(`${cli} quit && ${cli} history search hello`)).stdout).toMatch("demo");
    return prefix;
  }

  test("from a git URL, and again over itself", async () => {
    const prefix = await installAndAsk(`git+file://${clone}`);
    await run(
      "git",
      ["-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "--allow-empty", "-m", "Next"],
      clone,
    );
    await run("npm", ["install", "--global", "--prefix", prefix, `git+file://${clone}`]);
    expect(await run(join(prefix, "bin/ai-cli-bridge"), ["--version"])).toMatch(/^\d+\./);
  });

  test("from a tarball packed in a fresh clone", async () => {
    const tarball = await run("npm", ["pack", "--silent"], clone);
    await installAndAsk(join(clone, tarball));
  });

  test("npm ci builds nothing", async () => {
    rmSync(join(clone, "out"), { recursive: true, force: true });
    await run("npm", ["ci"], clone);
    expect(existsSync(join(clone, "out"))).toBe(false);
  });

  // It changes the system for a minute, so it needs root, and leaves an installed copy alone.
  const mayInstall = process.getuid?.() === 0 && existsSync("/usr/bin/dpkg") && !existsSync("/opt/ai-cli-bridge");
  test.runIf(mayInstall)("from the .deb, as another user, with the sandbox on and no Node", async () => {
    const deb = await run("npm", ["run", "--silent", "package", "--", "--allow-outdated-electron"], repoRoot);
    const user = `bridge-test-${process.pid}`;
    await run("useradd", ["--create-home", user]);
    const asUser = (line) =>
      run(
        "runuser",
        ["-u", user, "--", "env", "-i", `HOME=/home/${user}`, "PATH=/usr/bin:/bin", "sh", "-c", `cd; ${line}`],
        "/",
      );
    const processes = () =>
      readdirSync("/proc").filter(
        (pid) =>
          /^\d+$/.test(pid) && statSync(`/proc/${pid}`, { throwIfNoEntry: false })?.uid === uid && isAlive(Number(pid)),
      );
    const uid = Number(await run("id", ["-u", user]));
    onTestFinished(async () => {
      await run("dpkg", ["--purge", "ai-cli-bridge"]);
      await until(() => processes().length === 0, "the user's processes to end");
      await run("userdel", ["--force", "--remove", user]);
      expect(existsSync("/opt/ai-cli-bridge")).toBe(false);
    });
    await run("dpkg", ["--install", deb]);
    expect(statSync("/opt/ai-cli-bridge/electron/chrome-sandbox")).toMatchObject({ uid: 0, mode: 0o104755 });
    expect(readFileSync("/usr/share/applications/ai-cli-bridge.desktop", "utf8")).toMatch("Exec=ai-cli-bridge\n");

    const session = `trap "PATH=/none /usr/bin/ai-cli-bridge quit" EXIT
      PATH=/none /usr/bin/ai-cli-bridge ask -t demo hello </dev/null >reply
      renderer=$(ai-cli-bridge status --json | sed -n "s/.*renderer_pid.: \\([0-9]*\\).*/\\1/p" | head -1)
      cat /proc/$renderer/status /proc/$renderer/cmdline >renderer
      grep NSpid /proc/self/status >outside`;
    await asUser(`xvfb-run -a sh -c '${session}'`);
    const saved = (name) => readFileSync(`/home/${user}/${name}`, "utf8");
    const namespaces = (status) => /^NSpid:(.*)/m.exec(status)[1].trim().split(/\s+/).length;
    expect(saved("reply")).toMatch("hello");
    expect(saved("renderer")).toMatch(/^Seccomp:\s+2/m);
    expect(saved("renderer")).not.toMatch("--no-sandbox");
    expect(namespaces(saved("renderer"))).toBeGreaterThan(namespaces(saved("outside")));
    expect(await asUser("ai-cli-bridge history search hello")).toMatch("demo");
  });
});
