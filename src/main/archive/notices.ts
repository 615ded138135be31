import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writePrivateFile } from "../../node/write-file";
import { archiveNoticeSchema, type ArchiveNotice } from "../../shared/methods/archive";

export function noticeText(notice: ArchiveNotice): string {
  const restore = "Import a backup or your exports to bring back";
  switch (notice.kind) {
    case "index_rebuilt":
      return "An index of the archive was damaged, and has been rebuilt. No conversation was lost.";
    case "removed":
      return `The archive's database was removed while it was in use, and another has taken its place. ${restore} what it held.`;
    case "recovered":
      return (
        `The archive was damaged. It has been set aside as ${notice.damaged_copy}, and what could be read was recovered ` +
        `(conversations: ${notice.conversations}, of which partial: ${notice.partial}). ${restore} the rest.`
      );
  }
}

export function damagedCopiesText(copies: readonly string[]): string {
  return `The deleted text may still be in what was set aside when the archive was damaged: ${copies.join(", ")}. Remove that once you no longer need it.`;
}

/** The latest notice, kept until the person dismisses it in the window, which may be closed when it comes. */
export class SavedNotice {
  private readonly path: string;

  constructor(folder: string) {
    this.path = join(folder, "archive-notice.json");
  }

  read(): ArchiveNotice | null {
    try {
      return archiveNoticeSchema.parse(JSON.parse(readFileSync(this.path, "utf8")));
    } catch {
      return null;
    }
  }

  /** A loss that the person has not seen yet outranks a repair that lost nothing. */
  save(notice: ArchiveNotice): void {
    if (notice.kind !== "index_rebuilt" || !this.read()) writePrivateFile(this.path, JSON.stringify(notice));
  }

  dismiss(): void {
    rmSync(this.path, { force: true });
  }
}
