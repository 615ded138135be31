import { errorCodes, type ErrorCode } from "../../../shared/errors";
import type { JobNote } from "../../../shared/methods/jobs";
import { withoutCandidates } from "../stored-failure";
import type { Journal } from "./journal";
import { statusOf } from "./out-folder";
import type { Task } from "./plan";

/** The rows that were tried and have no whole reply, for the job's details. */
export function rowNotes(
  journal: Journal,
  tasks: Task[],
  targets: string[],
  keepsText: (target: string) => boolean,
): JobNote[] {
  return tasks.flatMap(({ key, number: row }) =>
    targets.flatMap((target): JobNote[] => {
      const entry = journal.find(target, key);
      const kind = statusOf(entry);
      if (!entry || kind === "complete" || kind === "pending") return [];
      const [, written = "", words = ""] = /^(?:(E\d{3}) )?(.*)$/s.exec(entry.error ?? "") ?? [];
      const code = written in errorCodes ? (written as ErrorCode) : "E012";
      const cause = entry.status === "sending" ? "maybe_sent" : entry.cause;
      // The message may quote the site, and a job is kept in the archive.
      return [
        {
          kind,
          row,
          target,
          error: { code, message: keepsText(target) ? withoutCandidates(words) : "", details: { cause } },
        },
      ];
    }),
  );
}
