import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const cache = join(homedir(), ".cache", "ai-cli-bridge", "apps");
const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, MAMBA_COMPILE_PYC: "false" };
const run = (command: string, args: string[], cwd: string) =>
  promisify(execFile)(command, args, { cwd, env, maxBuffer: Infinity });

/** A folder for exactly these packages, filled the first time that it is asked for. */
async function installed(packages: string[], install: (folder: string) => Promise<unknown>) {
  const folder = join(cache, createHash("sha256").update(packages.join()).digest("hex").slice(0, 12));
  const done = join(folder, ".installed");
  if (existsSync(done)) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await install(folder);
  writeFileSync(done, packages.join("\n"));
  return folder;
}

/** Returns the `node_modules` that holds the package. Its install scripts are not run. */
export async function fromNpm(spec: string) {
  const install = (folder) =>
    run("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", spec], folder);
  return join(await installed([spec], install), "node_modules");
}

/** Returns the environment's prefix. `alone` is a package to add without its dependencies. */
export async function fromCondaForge(specs: string[], alone?: string) {
  const channel = ["-c", "conda-forge", "--override-channels"];
  const folder = await installed([...specs, alone ?? ""], async (cwd) => {
    await run("micromamba", ["create", "-y", "-p", join(cwd, "env"), ...channel, ...specs], cwd);
    if (!alone) return;
    // `--no-deps` still solves the dependencies, and only a package that is given by its address is not solved.
    const { stdout } = await run("micromamba", ["search", "--json", ...channel, alone], cwd);
    await run("micromamba", ["install", "-y", "-p", join(cwd, "env"), JSON.parse(stdout).result.pkgs[0].url], cwd);
  });
  return join(folder, "env");
}
