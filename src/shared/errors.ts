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

/**
 * Causes that code has to tell apart, each with the public code that it is reported under. One code covers many causes,
 * so code branches on the reason. In an error's JSON it is `details.cause`, from which the window words the error.
 */
const reasons = {
  app_not_running: "E002",
  app_closed: "E002",
  not_responding: "E002",
  pane_closed: "E002",
  pane_crashed: "E002",
  page_changed: "E002",
  load_timeout: "E002",
  unreachable: "E002",
  signed_out: "E002",
  not_ready: "E002",
  part_not_found: "E004",
  send_disabled: "E004",
  cancelled: "E012",
  caller_gone: "E012",
  reply_timeout: "E012",
  history_off: "E003",
  no_stop_button: "E004",
  already_running: "E005",
  takes_no_files: "E009",
  stray_attachment: "E009",
  human_check: "E011",
  covered: "E011",
  conversation_changed: "E012",
  sent_by_hand: "E012",
  partly_shown: "E012",
  site_busy: "E012",
  cut_short: "E012",
  end_unseen: "E012",
  mixed_replies: "E012",
  conversation_lost: "E012",
  maybe_sent: "E012",
  reply_stopped: "E012",
  reply_lost: "E012",
  no_reply: "E012",
  not_kept: "E012",
  ended_before_sending: "E012",
  interrupted: "E012",
  not_shown: "E012",
  temporary: "E012",
  stored_in_part: "E012",
  rows_unfinished: "E012",
  vault_locked: "E013",
  wrong_password: "E013",
  credential_refused: "E013",
  no_credential: "E014",
  name_taken: "E014",
  changed_on_disk: "E014",
  bad_cron: "E014",
  bad_address: "E014",
  constant_template: "E014",
  folder_taken: "E014",
  batch_changed: "E014",
  prompt_too_long: "E014",
  one_line_only: "E014",
  prompt_altered: "E014",
} as const satisfies Record<string, ErrorCode>;

export type Reason = keyof typeof reasons;

const isReason = (kind: ErrorCode | Reason): kind is Reason => kind in reasons;

/** An error as it travels in JSON. */
export interface Failure {
  code: ErrorCode;
  message: string;
  details?: Record<string, unknown>;
}

/** The message says what happened and what to do next. It never holds a prompt or a reply, because it is logged. */
export class BridgeError extends Error {
  override readonly name = "BridgeError";
  readonly code: ErrorCode;
  readonly reason?: Reason;

  constructor(
    kind: ErrorCode | Reason,
    message: string,
    readonly details?: Record<string, unknown>,
  ) {
    super(message);
    this.code = isReason(kind) ? reasons[kind] : kind;
    if (isReason(kind)) this.reason = kind;
  }

  static from(failure: Failure): BridgeError {
    return new BridgeError(failure.code, failure.message, failure.details);
  }

  toJSON(): Failure {
    const details = this.reason ? { ...this.details, cause: this.reason } : this.details;
    return { code: this.code, message: this.message, ...(details && { details }) };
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

export function hasReason(error: unknown, ...wanted: Reason[]): error is BridgeError {
  return error instanceof BridgeError && error.reason !== undefined && wanted.includes(error.reason);
}

/** The reason of an error that has travelled as JSON. */
export function causeOf(failure: Pick<Failure, "details"> | undefined): string | undefined {
  return typeof failure?.details?.cause === "string" ? failure.details.cause : undefined;
}

/** Gives anything that was thrown a code. An unexpected error stays attached as the `cause`, for its stack. */
export function toBridgeError(error: unknown): BridgeError {
  if (error instanceof BridgeError) return error;
  if (error instanceof Error && "syscall" in error && error.syscall === "uv_cwd")
    return new BridgeError("E010", "The current folder has been deleted. Change to one that exists, then retry.");
  const fault = diskFaults[systemCode(error) ?? ""];
  if (fault) {
    const path = error instanceof Error && "path" in error ? String(error.path) : "a file";
    return new BridgeError("E010", `Can't use ${path}: ${fault}`, { file: path, system_code: systemCode(error) });
  }
  if (error instanceof Error && error.name === "AbortError") {
    return error.cause instanceof BridgeError ? error.cause : cancelled();
  }
  const message = `Unexpected fault: ${messageOf(error)}. Retry; if it stays, report it with the log.`;
  return Object.assign(new BridgeError("E000", message), { cause: error });
}

export function cancelled(): BridgeError {
  return new BridgeError("cancelled", "Cancelled before it finished.");
}

/** Unlike a cancel, this is no wish to stop a reply that the site has begun. */
export function callerGone(): BridgeError {
  return new BridgeError("caller_gone", "The caller went away before it finished.", { caller_gone: true });
}
