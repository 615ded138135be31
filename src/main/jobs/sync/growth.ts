import { readFileSync } from "node:fs";
import { z } from "zod";
import { writePrivateFile } from "../../../node/write-file";
import { hashOf } from "../../archive/store/file-store";

/** More than most people pin, since pinned conversations stay above one that has grown. */
const unchangedInARow = 10;

const digestOf = (siteId: string) => hashOf(siteId).slice(0, 16);

function readOrder(file: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    // Without an earlier order, every conversation is read.
    return [];
  }
}

/**
 * Chooses which archived conversations to read again for turns added elsewhere. Sites list the latest used first, so
 * one that has grown has either overtaken another since the last sync, or was near the top already.
 */
export class GrowthWatch {
  private readonly inPlace = new Set<string>();
  private unchanged = 0;

  /** `file` keeps the sidebar's order between syncs, as digests of the site's ids. */
  constructor(
    private readonly file: string,
    private readonly siteIds: string[],
  ) {
    const earlier = new Map(readOrder(file).map((digest, place) => [digest, place]));
    let highestBelow = Infinity;
    for (const siteId of siteIds.toReversed()) {
      const place = earlier.get(digestOf(siteId)) ?? Infinity;
      if (place >= highestBelow) continue;
      this.inPlace.add(siteId);
      highestBelow = place;
    }
  }

  mayHaveGrown(siteId: string): boolean {
    return !this.inPlace.has(siteId) || this.unchanged < unchangedInARow;
  }

  /** To be called in the sidebar's order. */
  noteRead(siteId: string, grew: boolean): void {
    if (this.inPlace.has(siteId)) this.unchanged = grew ? 0 : this.unchanged + 1;
  }

  /** Those that could not be read are left out, so that the next sync reads them. */
  save(unread: Set<string>): void {
    writePrivateFile(this.file, JSON.stringify(this.siteIds.filter((id) => !unread.has(id)).map(digestOf)));
  }
}
