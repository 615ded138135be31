/** Every failure that a caller can see: its meaning, the CLI's exit code, and whether trying again later can help. */
export const errorCodes = {
  E000: { exit: 1, retry: false, meaning: "An unexpected fault in the app" },
  E001: { exit: 3, retry: false, meaning: "No graphical display, or the app cannot start on it" },
  E002: { exit: 1, retry: true, meaning: "No session, or the pane is not ready" },
  E003: { exit: 2, retry: false, meaning: "A config can't be parsed or is invalid" },
  E004: { exit: 2, retry: false, meaning: "A part of the page was not found, or a selector is invalid" },
  E005: { exit: 4, retry: true, meaning: "The target is already open" },
  E006: { exit: 1, retry: false, meaning: "Index out of range" },
  E007: { exit: 1, retry: false, meaning: "The block's type can't be extracted that way" },
  E008: { exit: 2, retry: false, meaning: "A config or archive has a version that this release can't read" },
  E009: { exit: 5, retry: false, meaning: "A file could not be attached" },
  E010: { exit: 5, retry: false, meaning: "A file or folder can't be written or read" },
  E011: { exit: 6, retry: true, meaning: "The site refused: a usage limit, an error banner or a human check" },
  E012: { exit: 7, retry: false, meaning: "The reply or job is incomplete" },
  E013: { exit: 8, retry: false, meaning: "Not allowed by the safety mode, or approval denied" },
  E014: { exit: 2, retry: false, meaning: "An input file or argument can't be used" },
} as const;

export type ErrorCode = keyof typeof errorCodes;

/** An error as it travels in JSON. */
export interface Failure {
  code: ErrorCode;
  message: string;
  details?: Record<string, unknown>;
}

/** The message says what happened and what to do next. It never holds a prompt or a reply, because it is logged. */
export class BridgeError extends Error {
  override readonly name = "BridgeError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details?: Record<string, unknown>,
  ) {
    super(message);
  }

  static from(failure: Failure): BridgeError {
    return new BridgeError(failure.code, failure.message, failure.details);
  }

  toJSON(): Failure {
    return { code: this.code, message: this.message, ...(this.details && { details: this.details }) };
  }
}

const denied = "permission denied. Use another path, or fix its owner or permissions (0700 for the app's folders).";
const diskFaults: Record<string, string> = {
  EACCES: denied,
  EPERM: denied,
  ENOENT: "a part of the path does not exist. Check the path, and any link in it.",
  ELOOP: "its links go round in a loop. Mend them or use another path.",
  ENAMETOOLONG: "the name is too long. Use a shorter one.",
  EFBIG: "the file is too large for this file system. Use another one.",
  EROFS: "the file system is read-only. Use a folder that can be written, then retry.",
  ENOSPC: "the disk is full. Free some space, then retry.",
  EDQUOT: "the disk quota is used up. Free some space, then retry.",
  ENOTDIR: "a part of the path is a file, not a folder. Move it away or use another path.",
  EEXIST: "a file is in the way. Move it away or use another path.",
  EISDIR: "it is a folder, not a file. Use another path.",
};

/** The `code` of a system error, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Gives anything that was thrown a code. */
export function toBridgeError(error: unknown): BridgeError {
  if (error instanceof BridgeError) return error;
  if (error instanceof Error && "syscall" in error && error.syscall === "uv_cwd")
    return new BridgeError("E010", "The current folder has been deleted. Change to one that exists, then retry.");
  const fault = diskFaults[systemCode(error) ?? ""];
  if (fault) {
    const path = error instanceof Error && "path" in error ? String(error.path) : "a file";
    return new BridgeError("E010", `Can't use ${path}: ${fault}`);
  }
  if (error instanceof Error && error.name === "AbortError") {
    return error.cause instanceof BridgeError ? error.cause : cancelled();
  }
  return new BridgeError("E000", `Unexpected fault: ${messageOf(error)}. Retry; if it stays, report it with the log.`);
}

export function cancelled(): BridgeError {
  return new BridgeError("E012", "Cancelled before it finished.");
}

/** Unlike a cancel, this is no wish to stop a reply that the site has begun. */
export function callerGone(): BridgeError {
  return new BridgeError("E012", "The caller went away before it finished.", { caller_gone: true });
}
