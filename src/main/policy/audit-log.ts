import { appendFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "../../node/private-files";
import type { Mode } from "../../shared/modes";
import type { Concern } from "./rules";

export type Decision = "allow" | "approved" | "denied" | "dry_run";

export interface AuditEntry {
  who: string;
  mode: Mode;
  method: string;
  targets: string[];
  decision: Decision;
  /** How far the person approved it, or why it was denied. */
  reason?: string;
  concerns?: Concern[];
}

export const auditBytes = 2_000_000;
const listed = 20;

/** Appends to audit.jsonl. A full one replaces audit.1.jsonl, so the two bound the log's size. */
export function audit(folder: string, entry: AuditEntry): void {
  const path = join(folder, "audit.jsonl");
  const concerns = entry.concerns?.slice(0, listed).map(({ kind, where }) => ({ kind, where: where.slice(0, 1000) }));
  const targets = entry.targets.slice(0, listed).map((name) => name.slice(0, 64));
  const line = `${JSON.stringify({ time: new Date().toISOString(), ...entry, targets, concerns })}\n`;
  try {
    // A dry run doesn't create a home.
    if (entry.decision !== "dry_run") makeFolder(folder);
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (size + Buffer.byteLength(line) > auditBytes) renameSync(path, join(folder, "audit.1.jsonl"));
    appendFileSync(path, line, { mode: 0o600 });
  } catch {
    // A failed write must not block the call: on a full disk, `history delete` is how the person frees space.
  }
}
