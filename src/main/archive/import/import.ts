import { checkEncodingName, guessWarning } from "../../../node/text-file";
import { BridgeError } from "../../../shared/errors";
import { skippedBecause } from "../../../shared/exclusion";
import { importSummary } from "../../../shared/import-summary";
import type { ParsedParams, Result } from "../../../shared/methods";
import type { Branch } from "../merge/merge-branches";
import type { Work } from "../operations";
import { removeUnused } from "../store/draft";
import { reasonToSkip } from "../store/exclusions";
import { Assets } from "./assets";
import { BadConversation } from "./imported";
import { openSources } from "./open-sources";
import { Backup, backupIn, type BackupFiles } from "./read-backup";
import { entriesOf, type ExportEntry } from "./read-document";
import { unusable, type Source } from "./sources";
import { identitiesOf, storeImported, type Ready } from "./store-imported";
import { toReady } from "./to-branches";

/** A capture waits for the transaction in progress, so each is kept to a fraction of a second. */
const batchLimit = { bytes: 5 * 2 ** 20, conversations: 400 };

const isInputFault = (error: unknown): error is BridgeError => error instanceof BridgeError && error.code === "E014";

export async function importFiles(work: Work, params: ParsedParams<"import">): Promise<Result<"import">> {
  checkEncodingName(params.encoding);
  const inputs = new Map<string, Source[]>();
  try {
    const scratchPath = () => work.store().files.scratchPath();
    for (const path of new Set(params.files)) inputs.set(path, await openSources(path, scratchPath));
    return await new Import(work, inputs, params).run();
  } finally {
    for (const source of [...inputs.values()].flat()) source.close();
  }
}

class Import {
  private readonly result: Result<"import"> = { added: 0, updated: 0, unchanged: 0, skipped: [] };
  private readonly bytes = { total: 0, read: 0, stored: 0 };
  private readonly faults: BridgeError[] = [];
  private batch: Ready[] = [];

  constructor(
    private readonly work: Work,
    private readonly inputs: Map<string, Source[]>,
    private readonly params: ParsedParams<"import">,
  ) {}

  async run(): Promise<Result<"import">> {
    const { db, files } = this.work.store();
    // An import can be run again, so it needn't wait for the disk at each commit.
    db.sqlite.exec("PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 3500; PRAGMA cache_size = -16000");
    files.sweep();
    const sources = [...this.inputs.values()].flat();
    for (const { documents } of sources) for (const { size } of documents) this.bytes.total += size;
    const assets = new Assets(sources);
    const withoutConversations: [string, Source[]][] = [];
    try {
      for (const input of this.inputs) if (!(await this.readInput(input[1], assets))) withoutConversations.push(input);
      this.commit();
    } finally {
      files.forgetOffers();
    }

    const stray = await assets.strayLibraryFiles();
    if (stray > 0) {
      const reason = `its files that belong to no conversation in this export (${stray})`;
      this.result.skipped.push({ name: "part of library_files.json", reason });
    }
    for (const [path, own] of withoutConversations) {
      // An export that comes in several ZIP files has some with no conversations.
      if (withoutConversations.length < this.inputs.size && !own[0]?.lone)
        this.result.skipped.push({ name: path, reason: "it holds no conversations" });
      else
        this.faults.push(
          unusable(
            path,
            "holds no conversations of ChatGPT, Claude or Gemini. Give the site's data export (for Gemini, Takeout's My Activity), a backup, or an export of ours in JSON.",
          ),
        );
    }
    if (this.faults.length === 0) return this.result;
    const kept = this.done > 0 ? ` What could be read is in the archive (conversations: ${this.done}).` : "";
    const { skipped, unknown: _unknown, ...counts } = this.result;
    throw new BridgeError("E014", this.faults.map(({ message }) => message).join(" ") + kept, {
      ...counts,
      skipped: skipped.length,
    });
  }

  private get done(): number {
    return this.result.added + this.result.updated + this.result.unchanged;
  }

  /** Says whether there was anything to import or to report. */
  private async readInput(sources: Source[], assets: Assets): Promise<boolean> {
    let any = false;
    const onRead = (bytes: number) => {
      this.work.checkCancelled();
      this.bytes.read += bytes;
    };
    for (const source of sources) {
      if (source.unreadable?.partOfExport) {
        this.faults.push(source.unreadable.error);
        any = true;
      } else if (source.unreadable) {
        const { name, error } = source.unreadable;
        this.result.skipped.push({ name, reason: error.message.replace(name, "it") });
      }
      const backup = backupIn(source);
      if (backup) {
        await this.readBackup(backup, assets);
        any = true;
      }
      for (const file of source.documents.toSorted((a, b) => a.path.localeCompare(b.path))) {
        const before = this.bytes.read;
        let holdsConversations = source.lone || /conversations(-\d+)?\.json$/i.test(file.path);
        const { encoding } = this.params;
        let warning: string | undefined;
        const onEncoding = (chosen: string) => (warning = encoding ? undefined : guessWarning(file.label, chosen));
        try {
          for await (const entry of entriesOf(file, assets, { encoding, onRead, onEncoding })) {
            any = holdsConversations = true;
            await this.take(entry, assets);
          }
          // An account with no conversations exports an empty list.
          if (holdsConversations && file.size <= 4) any = true;
        } catch (error) {
          if (!isInputFault(error)) throw error;
          // Exports include the person's uploads, so an unreadable JSON or HTML file with no conversations is no error.
          if (holdsConversations) this.faults.push(error);
          any ||= holdsConversations;
        }
        if (warning && holdsConversations) this.work.warn(warning);
        this.bytes.read = before + file.size;
      }
    }
    return any;
  }

  private async readBackup(files: BackupFiles, assets: Assets): Promise<void> {
    let backup: Backup | undefined;
    try {
      const opened = (backup = await Backup.open(files, this.work.store()));
      const takeExclusions = opened.prepareExclusions();
      const rows = opened.conversations();
      this.bytes.total += files.database.size;
      for (const row of rows) {
        this.bytes.read += files.database.size / rows.length;
        await this.take({ name: `"${row.title}" in ${files.database.label}`, read: () => opened.read(row) }, assets);
      }
      this.commit();
      takeExclusions();
    } catch (error) {
      if (!isInputFault(error)) throw error;
      this.faults.push(error);
    } finally {
      backup?.close();
    }
  }

  private async take(entry: ExportEntry, assets: Assets): Promise<void> {
    this.work.checkCancelled();
    try {
      const { files } = this.work.store();
      const conversation = await entry.read(files);
      const ready = "messages" in conversation ? await toReady(conversation, files, assets) : conversation;
      if (ready.roots.length === 0) throw new BadConversation("it has no messages");
      this.batch.push({ ...ready, target: this.params.target ?? ready.target });
    } catch (error) {
      // A RangeError is a conversation nested or grown past what can be walked.
      if (!(error instanceof BadConversation || error instanceof RangeError)) throw error;
      this.result.skipped.push({ name: entry.name, reason: error.message });
    }
    if (this.bytes.read - this.bytes.stored > batchLimit.bytes || this.batch.length >= batchLimit.conversations)
      this.commit();
  }

  private admits(ready: Ready): boolean {
    const excluded = reasonToSkip(this.work.store().db, identitiesOf(ready), { restore: this.params.restore_deleted });
    if (excluded)
      this.result.skipped.push({ name: ready.title || ready.siteId, reason: skippedBecause[excluded], excluded });
    return !excluded;
  }

  /** Counts what a conversation holds that we can't interpret, and what it names that the export lacks. */
  private countGaps(roots: readonly Branch[]): void {
    const turns = [...roots];
    for (const { blocks, children } of turns) {
      turns.push(...children);
      for (const block of blocks) {
        if (block.type === "text" || !block.partial) continue;
        if (block.type === "canvas" && block.kind === "unknown") {
          const unknown = (this.result.unknown ??= []);
          const counted = unknown.find(({ kind }) => kind === block.title);
          if (counted) counted.count++;
          else unknown.push({ kind: block.title ?? "", count: 1 });
        } else this.result.missing = (this.result.missing ?? 0) + 1;
      }
    }
  }

  private commit(): void {
    const store = this.work.store();
    const released = new Set<string>();
    const outcomes = store.db.write(() =>
      this.batch
        .filter((ready) => this.admits(ready))
        .map((ready) => {
          this.countGaps(ready.roots);
          return storeImported(store, ready, released);
        }),
    );
    for (const outcome of outcomes) this.result[outcome]++;
    store.files.forgetOffers();
    removeUnused(store, released);
    this.batch = [];
    this.bytes.stored = this.bytes.read;
    const summary = importSummary(this.result);
    this.work.report({ done: this.done, fraction: Math.min(1, this.bytes.read / (this.bytes.total || 1)), summary });
  }
}
