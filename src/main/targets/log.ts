import { appendFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { logLevels, type LogLevel } from "../../shared/config";

const keptLogs = 10;
const maxBytes = 10_000_000;
const maxLineCharacters = 100_000;

/** Takes credentials, queries, fragments and token-like words out of text. */
export function withoutSecrets(text: string): string {
  return text
    .replace(
      /\b([a-z]{2,10}:\/\/)(?:[^\s/@]*@)?([^\s?#"']*)([?#][^\s"']*)?/gi,
      (_, scheme: string, path: string, query?: string) => {
        const [host, ...segments] = path.split("/");
        return (
          scheme +
          [host, ...segments.map((segment) => (/^[a-z_-]{0,12}$/.test(segment) ? segment : "…"))].join("/") +
          (query ? "?…" : "")
        );
      },
    )
    .replace(
      /\b(bearer\s+|(?:password|passwd|secret|token|cookie|api[_-]?key)["']?\s*(?:[:=]|\bis\b)\s*["']?)[^\s"']+/gi,
      "$1…",
    )
    .replace(/\b(sk-|ghp_|xox[a-z]-|eyJ)[\w.-]{12,}/g, "…");
}

/** One session's log file. Message text goes to `trace` only. */
export class Log {
  private path = "";
  private bytes = 0;

  constructor(
    readonly folder: string,
    private readonly target: string,
    public level: LogLevel,
  ) {
    this.startFile();
  }

  info = (message: string) => this.write("info", "INFO", message);
  warn = (message: string) => this.write("info", "WARNING", message);
  debug = (message: string) => this.write("debug", "DEBUG", message);
  trace = (message: string) => this.write("trace", "TRACE", message);

  /** Continues in a new file, and deletes the oldest so that ten remain. */
  startFile(): void {
    this.path = join(this.folder, `${this.target}-${new Date().toISOString().replace(/[:.]/g, "-")}.log`);
    this.bytes = 0;
    const written = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const logs = readdirSync(this.folder)
      .filter((file) => file.endsWith(".log"))
      .map((file) => join(this.folder, file));
    for (const old of logs.sort((a, b) => written(b) - written(a)).slice(keptLogs - 1)) rmSync(old, { force: true });
  }

  private write(level: LogLevel, label: string, message: string): void {
    if (logLevels.indexOf(level) > logLevels.indexOf(this.level)) return;
    const time = new Date()
      .toISOString()
      .replace("T", " ")
      .replace(/\.\d+Z$/, " UTC");
    const text = withoutSecrets(message.slice(0, maxLineCharacters)).replace(/\p{Cc}/gu, (control) =>
      JSON.stringify(control).slice(1, -1),
    );
    const line = `${time} ${label} ${text}\n`;
    try {
      if (this.bytes + Buffer.byteLength(line) > maxBytes) this.startFile();
      appendFileSync(this.path, line, { mode: 0o600 });
      this.bytes += Buffer.byteLength(line);
    } catch {
      // A log that can't be written must not fail the work that it describes.
    }
  }
}
