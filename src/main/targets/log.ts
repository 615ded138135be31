import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import electronLog from "electron-log/node";
import { makeFolder } from "../../node/private-files";
import { logLevels, type LogLevel } from "../../shared/config";
import { redact } from "../vault/redaction";

const keptLogs = 10;
const maxBytes = 10_000_000;
const maxLineCharacters = 100_000;
// An escaped control character takes six bytes.
const maxLineBytes = maxLineCharacters * 6 + 100;

/** A segment of a path made of words and small numbers, such as `v2`, `userProfile` or `main.js`, is no token. */
function isReadable(segment: string): boolean {
  const isPlain = (piece: string) => /^([a-z]*([A-Z][a-z]{2,})*\d{0,2}|\d{1,5})$/.test(piece) && piece.length <= 20;
  return segment.length <= 32 && segment.split(/[-_.]/).every(isPlain);
}

/** As `withoutSecrets`, but keeps as much of each address as a developer needs to recognise it. */
export const withoutUrlSecrets = (text: string) => withoutSecrets(text, isReadable);

/** Takes credentials, queries, fragments and token-like words out of text. */
export function withoutSecrets(text: string, keeps = (segment: string) => /^[a-z_-]{0,12}$/.test(segment)): string {
  return redact(text)
    .replace(
      /\b([a-z]{2,10}:\/\/)(?:[^\s/@]*@)?([^\s?#"']*)([?#][^\s"']*)?/gi,
      (_, scheme: string, path: string, query?: string) => {
        const [host, ...segments] = path.split("/");
        return (
          scheme +
          [host, ...segments.map((segment) => (keeps(segment) ? segment : "…"))].join("/") +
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

/** An error's stack, followed by those of its causes. */
function stackOf(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return String(error);
  const own = error.stack ?? error.message;
  return error.cause === undefined || depth > 5 ? own : `${own}\nCaused by: ${stackOf(error.cause, depth + 1)}`;
}

function formatLine(date: Date, label: string, message: string): string {
  const time = `${date.toISOString().slice(0, 19).replace("T", " ")} UTC`;
  const text = withoutSecrets(message.slice(0, maxLineCharacters));
  return `${time} ${label} ${text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1))}`;
}

/** The log of one opening of a pane, or of the app's unexpected errors. Message text goes to `trace` only. */
export class Log {
  private readonly logger = electronLog.create({ logId: "bridge" });
  private path = "";

  constructor(
    readonly folder: string,
    private readonly name: string,
    public level: LogLevel,
  ) {
    this.startFile();
    const { file } = this.logger.transports;
    for (const transport of Object.values(this.logger.transports))
      if (transport && transport !== file) transport.level = false;
    file.resolvePathFn = () => this.path;
    file.transforms = [({ message }) => formatLine(message.date, message.data[0], message.data[1])];
    file.writeOptions = { flag: "a", mode: 0o600, encoding: "utf8" };
    // electron-log rotates once a line has passed maxSize, and writes one more line to the old file.
    file.maxSize = maxBytes - 2 * maxLineBytes;
    file.archiveLogFn = () => this.startFile();
  }

  info = (message: string) => this.write("info", "INFO", message);
  warn = (message: string) => this.write("info", "WARNING", message);
  debug = (message: string) => this.write("debug", "DEBUG", message);
  trace = (message: string) => this.write("trace", "TRACE", message);

  /** Writes an error's stack at any level. `during` names the work that it broke. */
  error = (error: unknown, during?: string): void => {
    for (const line of `${during ? `${during}: ` : ""}${stackOf(error)}`.split("\n")) this.write("info", "ERROR", line);
  };

  /** Continues in a new file, and deletes the oldest so that ten remain. */
  startFile(): void {
    makeFolder(this.folder);
    this.path = join(this.folder, `${this.name}-${new Date().toISOString().replace(/[:.]/g, "-")}.log`);
    const written = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const logs = readdirSync(this.folder)
      .filter((file) => file.endsWith(".log"))
      .map((file) => join(this.folder, file));
    for (const old of logs.sort((a, b) => written(b) - written(a)).slice(keptLogs - 1)) rmSync(old, { force: true });
  }

  private write(level: LogLevel, label: string, message: string): void {
    if (logLevels.indexOf(level) <= logLevels.indexOf(this.level)) this.logger.info(label, message);
  }
}
