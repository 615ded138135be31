import { dirname } from "node:path";
import {
  BridgeError,
  connect,
  errorCodes,
  isPlan,
  type Client,
  type ConnectOptions,
  type Failure,
  type MethodName,
  type Mode,
  type Params,
  type Plan,
  type Progress,
  type Result,
} from "../client";
import { displayType } from "../node/display";
import { printableJson } from "../shared/control-characters";
import { toBridgeError } from "../shared/errors";
import type { Job } from "../shared/methods/jobs";
import { needsWindow, DryRunPlan } from "./outcomes";
import { terminalSafe, humanDuration, isTerminal, paint, type Colour } from "./terminal";
import { TraceFile, type TraceEntry } from "./trace-file";

export interface GlobalOptions {
  target?: string;
  /** The value of each `-t`. `target` is the last. */
  everyTarget?: string[];
  json?: boolean;
  envelope?: boolean;
  quiet?: boolean;
  color?: boolean;
  dryRun?: boolean;
  mode?: Mode;
  trace?: string;
  traceDir?: string;
}

export interface RunCallOptions {
  /** What to start if the app isn't running; by default nothing. */
  start?: ConnectOptions["start"];
  /** Gets every update; steps, warnings and jobs are shown on stderr as well. */
  onProgress?: (update: Progress) => void;
  /** Cancels this call and not the command. */
  signal?: AbortSignal;
}

const cancelGraceMs = 8000;

function targetsIn(list = process.env.AI_CLI_BRIDGE_TARGET ?? ""): string[] {
  const names = list.split(",").map((name) => name.trim());
  return [...new Set(names.filter(Boolean))];
}

/** One run of one command: its connection, its output and its exit code. Results go to stdout, all else to stderr. */
export class Run {
  /** Aborts on Ctrl-C. */
  readonly signal: AbortSignal;
  private readonly interrupt = new AbortController();
  private client?: Client;
  private traceFile?: TraceFile;
  private statusShown = false;
  private jobShownAt = 0;

  constructor(readonly options: GlobalOptions) {
    this.signal = this.interrupt.signal;
  }

  get json(): boolean {
    return Boolean(this.options.json || this.options.envelope);
  }

  /** The targets of `-t a,b` or `-t a -t b`. */
  get targets(): string[] {
    return targetsIn(this.options.everyTarget?.join(","));
  }

  /** For a command that takes one target, a later `-t` overrides an earlier one, such as an alias's. */
  get target(): string | undefined {
    const [first, second] = targetsIn(this.options.target);
    if (second) throw new BridgeError("E014", "This command takes one target. Give -t a single name.");
    return first;
  }

  async perform(work: (run: Run) => Promise<void>): Promise<void> {
    for (const [signal, code] of [
      ["SIGINT", 130],
      ["SIGTERM", 143],
      ["SIGHUP", 129],
    ] as const) {
      process.on(signal, () => {
        if (this.signal.aborted) process.exit(code);
        process.exitCode = code;
        this.interrupt.abort();
        setTimeout(() => process.exit(code), cancelGraceMs).unref();
      });
    }
    try {
      await work(this);
    } catch (error) {
      if (error instanceof DryRunPlan) this.showPlan(error.plan);
      else this.showFailure(toBridgeError(error).toJSON());
    } finally {
      this.clearStatus();
      this.client?.close();
    }
  }

  async connection(start: ConnectOptions["start"] = false, target = this.targets[0]): Promise<Client> {
    return (this.client ??= await connect({
      start,
      target,
      env: { AI_CLI_BRIDGE_CALLER: `process ${process.ppid}`, ...process.env },
      signal: this.signal,
      ...this.connectOptions("ai-cli-bridge"),
    }));
  }

  /** The options for `--mode` and a trace. With neither they are empty, which saves the `hello` round trip. */
  connectOptions(name: string): Pick<ConnectOptions, "mode" | "name" | "onTrace" | "traceScreenshots"> {
    const { mode, trace, traceDir } = this.options;
    if (trace === undefined && traceDir === undefined)
      return mode || process.env.AI_CLI_BRIDGE_MODE ? { mode, name } : {};
    if (!this.traceFile) {
      this.traceFile = traceDir === undefined ? new TraceFile(trace ?? "") : TraceFile.inNewFolder(traceDir);
      if (traceDir !== undefined) this.note(`Tracing to ${dirname(this.traceFile.path)}`);
    }
    const onTrace = (entry: unknown) => {
      try {
        this.traceFile?.add(entry as TraceEntry);
      } catch (error) {
        this.fail(toBridgeError(error));
      }
    };
    return { mode, name, onTrace, traceScreenshots: traceDir === undefined ? undefined : true };
  }

  call<Name extends MethodName>(method: Name, params: Params<Name>, options?: RunCallOptions): Promise<Result<Name>> {
    return this.request(method, params, options) as Promise<Result<Name>>;
  }

  /**
   * For a check of files, which needs no display. The app is started only if the person has to approve reading them.
   */
  async check<Name extends MethodName>(method: Name, params: Params<Name>): Promise<Result<Name>> {
    try {
      return await this.call(method, params, { start: "setup" });
    } catch (error) {
      if (!needsWindow(error) || !this.hasDisplay) throw error;
      return this.callApp(method, params);
    }
  }

  get hasDisplay(): boolean {
    return Boolean(displayType(process.env));
  }

  /** Leaves the process with no window that has answered so far, and asks the app itself. */
  callApp<Name extends MethodName>(
    method: Name,
    params: Params<Name>,
    options?: RunCallOptions,
  ): Promise<Result<Name>> {
    this.client?.close();
    this.client = undefined;
    return this.call(method, params, { ...options, start: "app" });
  }

  async request(method: string, params: object, { start, onProgress, signal }: RunCallOptions = {}): Promise<unknown> {
    const client = await this.connection(start);
    const result = await client.request(method, params, {
      signal: signal ? AbortSignal.any([this.signal, signal]) : this.signal,
      dryRun: this.options.dryRun,
      onProgress: (update) => {
        this.showProgress(update);
        onProgress?.(update);
      },
    });
    if (isPlan(result)) throw new DryRunPlan(result);
    return result;
  }

  /** Prints `data` as JSON when that was asked for, and otherwise the text, if any. */
  result(data: unknown, text?: () => string | undefined): void {
    if (!this.json) {
      const output = text?.();
      if (output) this.print(output);
      return;
    }
    const status = process.exitCode ? "error" : "success";
    const value = this.options.envelope ? { status, timestamp: new Date().toISOString(), data } : data;
    this.write(`${printableJson(value, 2)}\n`);
  }

  /** Prints text that ends with a line break. */
  print(text: string): void {
    this.write(text.endsWith("\n") ? text : `${text}\n`);
  }

  /** A pipe gets the exact text; a terminal gets it without control characters. */
  write(output: string | Uint8Array): void {
    this.clearStatus();
    process.stdout.write(typeof output === "string" && process.stdout.isTTY ? terminalSafe(output) : output);
  }

  /** Prints lines with their styles. The caller has taken the control characters out of any text from a site. */
  printRendered(lines: string[]): void {
    if (lines.length === 0) return;
    this.clearStatus();
    process.stdout.write(`${lines.join("\n")}\n`);
  }

  /** Shows a line on a terminal until anything else is printed. */
  showStatus(text: string): void {
    if (this.options.quiet || !isTerminal(process.stderr)) return;
    const line = terminalSafe(text).slice(0, (process.stderr.columns || 80) - 1);
    process.stderr.write(`\r\x1b[K${this.painted(line, "dim", process.stderr)}`);
    this.statusShown = true;
  }

  /** Prints a line that begins with a coloured mark. */
  printMarked(mark: string, colour: Colour, text: string): void {
    process.stdout.write(`${this.painted(mark, colour, process.stdout)} ${terminalSafe(text)}\n`);
  }

  tick(message: string): void {
    if (!this.options.quiet) this.printToStderr("✓", "green", message);
  }

  note(message: string): void {
    if (!this.options.quiet) this.printToStderr("·", "dim", message);
  }

  warn(message: string): void {
    this.printToStderr("Warning:", "yellow", message);
  }

  /** Reports an error. The first one decides the exit code. */
  fail({ code, message }: Failure): void {
    this.printToStderr(code, "red", message);
    process.exitCode ||= errorCodes[code].exit;
  }

  private showFailure(error: Failure): void {
    this.fail(error);
    if (this.options.envelope) {
      this.print(JSON.stringify({ status: "error", timestamp: new Date().toISOString(), data: null, error }, null, 2));
    }
  }

  private showPlan(plan: Plan): void {
    this.note("Dry run: nothing was done.");
    this.result(plan, () => JSON.stringify(plan, null, 2));
  }

  private showProgress(update: Progress): void {
    if (update.type === "job") return this.showJob(update.job);
    if (update.type !== "step" && update.type !== "warning") return;
    const message = this.targets.length > 1 && update.target ? `${update.target}: ${update.message}` : update.message;
    if (update.type === "step") this.tick(message);
    else this.warn(message);
  }

  private showJob({ title, state, done, total, seconds_left }: Job): void {
    if (this.options.quiet || state !== "running" || done === 0) return this.clearStatus();
    const left = seconds_left === undefined ? "" : `, ${humanDuration(seconds_left)} left`;
    const line = terminalSafe(`${title}: ${done} ${total ? `of ${total}` : "done"}${left}`);
    if (isTerminal(process.stderr)) this.showStatus(line);
    else if (Date.now() - this.jobShownAt > 2000) {
      this.jobShownAt = Date.now();
      process.stderr.write(`${line}\n`);
    }
  }

  private printToStderr(mark: string, colour: Colour, message: string): void {
    this.clearStatus();
    process.stderr.write(`${this.painted(mark, colour, process.stderr)} ${terminalSafe(message)}\n`);
  }

  hasColour(stream: NodeJS.WriteStream): boolean {
    return isTerminal(stream) && this.options.color !== false && !process.env.NO_COLOR;
  }

  painted(text: string, colour: Colour, stream: NodeJS.WriteStream): string {
    return this.hasColour(stream) ? paint(text, colour) : text;
  }

  clearStatus(): void {
    if (this.statusShown) process.stderr.write("\r\x1b[K");
    this.statusShown = false;
  }
}
