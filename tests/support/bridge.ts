import { spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { startSite, type Site } from "./site/index";
import type { SiteOptions } from "./site/options";
import { until } from "./until";

export const repoRoot = join(import.meta.dirname, "..", "..");
export const cliPath = join(repoRoot, "out", "cli", "index.cjs");
/** Tests run on Electron's Node; the CLI has to work on the one that people have. */
export const plainNode = process.env.BRIDGE_TEST_NODE ?? "node";

type Env = Record<string, string | undefined>;

export interface RunOptions {
  /** Piped in and closed. `null` leaves the pipe open. Without it, stdin is /dev/null. */
  stdin?: string | Buffer | null;
  /** `undefined` unsets a variable. */
  env?: Env;
  cwd?: string;
}

export interface Result {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
  bytes: Buffer;
}

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, nothing may be there to reap an orphan.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** The built CLI, and the app that it starts, in a home of their own. */
export class Bridge {
  /** A temporary folder: the CLI's working directory, and the parent of its home. */
  readonly dir = mkdtempSync(join(tmpdir(), "bridge-"));
  readonly home = join(this.dir, "home");
  readonly env: Env;
  readonly cli: string;
  readonly #sites: Site[] = [];
  readonly #running = new Set<ReturnType<typeof spawn>>();
  #targets = 0;

  /** `cli` names another build to run, such as a release. */
  constructor(env: Env = {}, cli = cliPath) {
    this.cli = cli;
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(AI_CLI_BRIDGE_.*|ELECTRON_RUN_AS_NODE|NODE_OPTIONS|NODE_ENV|NO_COLOR|FORCE_COLOR)$/.test(name),
    );
    // Reading extra certificates can triple the time that Node takes to start, which would flatter every ratio.
    this.env = {
      ...Object.fromEntries(inherited),
      NODE_EXTRA_CA_CERTS: undefined,
      AI_CLI_BRIDGE_HOME: this.home,
      ...env,
    };
  }

  /** A path in the home. */
  path(...parts: string[]) {
    return join(this.home, ...parts);
  }

  /**
   * Writes a file in the working directory and returns its path. One that has these contents already is left alone,
   * since a concurrent test may be uploading it, and Chromium refuses a file that has changed since it was chosen.
   */
  file(name: string, contents: string | Buffer) {
    const path = join(this.dir, name);
    mkdirSync(dirname(path), { recursive: true });
    if (!existsSync(path) || !readFileSync(path).equals(Buffer.from(contents))) writeFileSync(path, contents);
    return path;
  }

  /** Writes a target's config: an object as JSON, a string as it is. */
  configure(name: string, config: object | string) {
    mkdirSync(this.path("config"), { recursive: true, mode: 0o700 });
    const path = this.path("config", `${name}.json`);
    writeFileSync(path, typeof config === "string" ? config : JSON.stringify(config, null, 2), { mode: 0o600 });
    return path;
  }

  /** Starts a scripted site and configures a target for it. `run` and `start` add `-t NAME`. */
  async target(options: SiteOptions = {}, config: Record<string, unknown> = {}, name = `site${++this.#targets}`) {
    const site = await this.site(options);
    this.configure(name, site.config(config));
    return {
      name,
      site,
      run: (args: string[], run?: RunOptions) => this.run([...args, "-t", name], run),
      start: (args: string[], run?: RunOptions) => this.start([...args, "-t", name], run),
      ok: (args: string[], run?: RunOptions) => this.ok([...args, "-t", name], run),
      json: (args: string[], run?: RunOptions) => this.json([...args, "-t", name], run),
      open: (...args: string[]) => this.ok(["open", name, ...args]),
      close: () => this.run(["close", name]),
    };
  }

  /** Starts a scripted site that is closed with this bridge. */
  async site(options: SiteOptions = {}) {
    const site = await startSite(options);
    this.#sites.push(site);
    return site;
  }

  /** Starts the CLI. `done` resolves once it has exited and its pipes have closed. */
  start(args: string[], options?: RunOptions) {
    return this.#spawn(plainNode, [this.cli, ...args], options);
  }

  run(args: string[], options?: RunOptions): Promise<Result> {
    return this.start(args, options).done;
  }

  /** Returns stdout, or throws with stderr if the command failed. */
  async ok(args: string[], options?: RunOptions): Promise<string> {
    const { code, stdout, stderr } = await this.run(args, options);
    if (code !== 0) throw new Error(`${args.join(" ").slice(0, 200)} exited with ${code}: ${stderr}`);
    return stdout;
  }

  async json(args: string[], options?: RunOptions) {
    return JSON.parse(await this.ok([...args, "--json"], options));
  }

  /** Runs a line of shell in which `ai-cli-bridge` is the built CLI. */
  shell(line: string, options?: RunOptions): Promise<Result> {
    const alias = `ai-cli-bridge() { "${plainNode}" "${this.cli}" "$@"; }`;
    return this.#spawn("bash", ["-o", "pipefail", "-c", `${alias}\n${line}`], options).done;
  }

  /** The app's process id, if it is running. */
  async pid(): Promise<number | undefined> {
    const { stdout } = await this.run(["status", "--json"]);
    return (stdout.startsWith("{") && JSON.parse(stdout).pid) || undefined;
  }

  /** Every live process that was started with this home, Electron's children aside. Linux only. */
  processes(): number[] {
    const pids = existsSync("/proc") ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
    const clis = new Set([...this.#running].map((child) => child.pid));
    return pids.map(Number).filter((pid) => {
      try {
        const read = (name: string) => readFileSync(`/proc/${pid}/${name}`, "utf8");
        if (clis.has(pid) || /--type=|crashpad/.test(read("cmdline"))) return false;
        // Chromium overwrites its environment with its title, so the app is known by the lock that names it.
        return read("environ").split("\0").includes(`AI_CLI_BRIDGE_HOME=${this.home}`) || pid === this.#lockHolder();
      } catch {
        return false;
      }
    });
  }

  /** Quits the app and waits until its process has gone. */
  async quit() {
    const pids = this.processes();
    const quitting = this.start(["quit"]);
    const force = setTimeout(() => {
      for (const pid of [...pids, quitting.child.pid ?? 0]) if (pid && isAlive(pid)) process.kill(pid, "SIGKILL");
    }, 15_000);
    await quitting.done;
    await until(() => !pids.some(isAlive), "the app to end");
    clearTimeout(force);
  }

  /** Ends everything that this bridge started and deletes its folder. */
  async dispose() {
    for (const child of this.#running) child.kill("SIGKILL");
    if (process.platform !== "linux" || this.processes().length > 0) await this.quit();
    await Promise.all(this.#sites.map((site) => site.close()));
    if (process.env.BRIDGE_TEST_KEEP) console.error(`Kept ${this.dir}`);
    else rmSync(this.dir, { recursive: true, force: true, maxRetries: 10 });
  }

  #lockHolder() {
    return Number(
      readlinkSync(this.path("data", "electron", "SingletonLock"))
        .split("-")
        .at(-1),
    );
  }

  #spawn(command: string, args: string[], { stdin, env, cwd = this.dir }: RunOptions = {}) {
    const child = spawn(command, args, {
      cwd,
      env: { ...this.env, ...env },
      stdio: [stdin === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    });
    this.#running.add(child);
    const [out, err]: Buffer[][] = [[], []];
    child.stdout?.on("data", (chunk) => out.push(chunk));
    child.stderr?.on("data", (chunk) => err.push(chunk));
    // A command may well exit without reading its input.
    child.stdin?.on("error", () => {});
    if (stdin != null) child.stdin?.end(stdin);

    const stdout = () => Buffer.concat(out).toString();
    const stderr = () => Buffer.concat(err).toString();
    const done = new Promise<Result>((resolve, reject) => {
      child.once("error", reject);
      child.once("close", (code, signal) => {
        this.#running.delete(child);
        resolve({ code, signal, stdout: stdout(), stderr: stderr(), bytes: Buffer.concat(out) });
      });
    });
    return { child, done, stdout, stderr };
  }
}

export type Target = Awaited<ReturnType<Bridge["target"]>>;
