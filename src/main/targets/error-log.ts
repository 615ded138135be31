import { homePaths } from "../../node/paths";
import { toBridgeError } from "../../shared/errors";
import { Log } from "./log";

let log: Log | undefined;
const logged = new WeakSet<Error>();

/** Writes an error's stack to logs/app-TIME.log. The file is made at the first error, so it displaces no pane's log. */
export function logError(error: unknown, during: string): void {
  try {
    const { logs } = homePaths();
    if (log?.folder !== logs) log = new Log(logs, "app", "info");
    log.error(error, during);
  } catch {
    // The home can't be written.
    console.error(error);
  }
}

/** Logs what was thrown if it is an E000, and only once however many calls it passes through. */
export function logIfUnexpected(thrown: unknown, during: string): void {
  const error = toBridgeError(thrown);
  if (error.code !== "E000" || logged.has(error)) return;
  logged.add(error);
  logError(error, during);
}

/** For a process that an uncaught error should still end. Node reports an unhandled rejection the same way. */
export function logFatalErrors(): void {
  process.on("uncaughtExceptionMonitor", (error, origin) => logError(error, origin));
}
