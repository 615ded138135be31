import { execFile, spawn, type ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { abortable, eventually, neverAborts, sleep } from "../../../node/deadline";
import { BridgeError, systemCode } from "../../../shared/errors";
import { withoutUrlSecrets } from "../../targets/log";
import { CdpConnection } from "./cdp-connection";
import type { LaunchPlan } from "./launch-plan";
import { appTimings } from "./timings";

const keptOutput = 4000;
const quotedLines = 5;
const isWindows = process.platform === "win32";
const listening = /DevTools listening on (ws:\/\/127\.0\.0\.1:\d+\/devtools\/browser\/[\w-]+)\s/;

/** An app that we started, with every process that it has started in turn, such as its dev server. */
export class StartedApp {
  private readonly child: ChildProcess;
  private readonly guard?: ChildProcess;
  private readonly address = Promise.withResolvers<string>();
  private readonly failed = new AbortController();
  private output = "";

  constructor(
    private readonly name: string,
    private readonly plan: LaunchPlan,
  ) {
    const { program, args, cwd, env, debugging } = plan;
    if (!existsSync(cwd))
      throw new BridgeError("E003", `${name}'s folder ${cwd} does not exist. Correct app.cwd in its config.`);
    const child = (this.child = spawn(program, args, {
      cwd,
      env,
      stdio: ["ignore", "pipe", "pipe", ...(debugging === "pipe" ? (["pipe", "pipe"] as const) : [])],
      // A process group of its own lets us end all of it. Windows ends a child that is not detached when we end.
      detached: !isWindows,
    }));
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => this.onOutput(String(chunk)));
    child.on("error", (error) => this.failed.abort(this.notStarted(error)));
    // A launcher may exit with 0 and leave the app running, which then still holds the output open.
    child.on("exit", (code, signal) => {
      if (code !== 0) setTimeout(() => this.failed.abort(this.endedEarly(code ?? signal)), appTimings.lastOutput);
    });
    child.on("close", (code, signal) => this.failed.abort(this.endedEarly(code ?? signal)));
    // This shell's input closes however we end, even by SIGKILL, and it then ends the group.
    if (!isWindows && child.pid) {
      const script = `read line; kill -TERM -${child.pid} && sleep 3 && kill -KILL -${child.pid}`;
      this.guard = spawn("/bin/sh", ["-c", script], { stdio: ["pipe", "ignore", "ignore"], detached: true });
    }
  }

  /** Aborts, with the error to report, if the app could not start or has ended. */
  get ended(): AbortSignal {
    return this.failed.signal;
  }

  /** The app's last lines of output, without those of a stack trace, to follow a sentence about it. */
  get quotedOutput(): string {
    const lines = stripVTControlCharacters(this.output)
      .split("\n")
      .map((line) => line.trim());
    const last = lines.filter((line) => /\p{L}/u.test(line) && !line.startsWith("at ")).slice(-quotedLines);
    const quoted = last.map((line) => `\n  ${withoutUrlSecrets(line).slice(0, 300)}`).join("");
    return quoted && ` Its last output was:${quoted}`;
  }

  async connect(signal: AbortSignal): Promise<CdpConnection> {
    if (this.plan.debugging === "port")
      return CdpConnection.overWebSocket(await abortable(this.address.promise, signal), signal);
    const [, , , toApp, fromApp] = this.child.stdio;
    return CdpConnection.overPipes(toApp as Writable, fromApp as Readable);
  }

  /** Asks the app to quit, so that it saves its data, and then ends whatever is left of it. */
  async end(connection?: CdpConnection): Promise<void> {
    const { pid } = this.child;
    const gone = (ms: number) => eventually(ms, neverAborts, () => !this.signal(0));
    if (connection && !connection.closed.aborted) {
      connection.root.send("Browser.close").catch(() => {});
      await sleep(appTimings.quits, this.ended).catch(() => {});
    }
    connection?.close();
    if (isWindows && pid && this.child.exitCode === null)
      await new Promise((done) => execFile("taskkill", ["/PID", String(pid), "/T", "/F"], { windowsHide: true }, done));
    if (this.signal("SIGTERM") && !(await gone(appTimings.terminates))) this.signal("SIGKILL");
    this.guard?.kill("SIGKILL");
  }

  /** Signals the process group, and returns whether it still has a member. */
  private signal(signal: NodeJS.Signals | 0): boolean {
    try {
      return !isWindows && this.child.pid !== undefined && process.kill(-this.child.pid, signal);
    } catch {
      return false;
    }
  }

  private onOutput(text: string): void {
    const all = this.output + text;
    const url = listening.exec(all)?.[1];
    if (url) this.address.resolve(url);
    this.output = all.slice(-keptOutput);
  }

  private notStarted(error: Error): BridgeError {
    const cause = { ENOENT: "was not found", EACCES: "is not executable" }[systemCode(error) ?? ""];
    return new BridgeError(
      "E003",
      `${this.name}'s program ${this.plan.program} ${cause ?? `could not be started (${error.message})`}. Give its full path in app.command, or add it again.`,
    );
  }

  private endedEarly(exit: number | string | null): BridgeError {
    const causes =
      exit === 0 ? "It may be running already, in which case quit it first, or it" : "It may have failed, or it";
    return new BridgeError(
      "E002",
      `${this.name} ended (${typeof exit === "number" ? `exit code ${exit}` : exit}) before it showed a window. ${causes} may forbid debugging, in which case it can't be a target.${this.quotedOutput}`,
    );
  }
}
