import { basename } from "node:path";
import type { Emitter } from "../../node/emitter";
import type { HomePaths } from "../../node/paths";
import type { Caller } from "../../shared/caller";
import type { Capture } from "../../shared/capture";
import type { AppEvent } from "../../shared/events";
import type { ExclusionReason } from "../../shared/exclusion";
import type { JobStore } from "../../shared/job-records";
import type { ParsedParams, Result } from "../../shared/methods";
import type { MirrorFolder, MirrorResult } from "../../shared/methods/mirror";
import type { JobAbout, JobRunner } from "../../shared/running-job";
import { targetName } from "../targets/target-name";
import { ArchiveThread } from "./archive-thread";
import { DatabaseGuard } from "./database-guard";
import { removeFailureFiles, removeRunFiles } from "./evidence-files";
import { damagedCopiesText, noticeText, SavedNotice } from "./notices";
import { damagedCopiesOf } from "./store/copies";
import { exportReport, importReport } from "./job-reports";
import type { Input, Operation, Output } from "./operations";

export type ExportOptions = Pick<ParsedParams<"export">, "out" | "format" | "only" | "lang" | "zip">;

export interface Archive {
  /**
   * Stores the turns and resolves with the conversation's id once they are committed.
   * The id is empty while a new conversation has nothing in it, and for one that was deleted.
   */
  capture(capture: Capture): Promise<string>;
  /** Whether this process has deleted the conversation with this id. */
  wasDeleted(id: string): boolean;
  /** Why a sync has to skip the conversation with this site id, if it does. `restore` forgets its deletion. */
  reasonToSkip(target: string, siteId: string, restore: boolean): Promise<ExclusionReason | undefined>;
  /** Finds the archived conversation with this site id. */
  find(target: string, siteId: string): Promise<{ id: string; whole: boolean } | undefined>;
  /** Writes the files that `export` would, without storing anything. */
  exportCapture(capture: Capture, options: ExportOptions, caller: Caller): Promise<Result<"export">>;
  list(params: ParsedParams<"history.list">, caller: Caller): Promise<Result<"history.list">>;
  search(params: ParsedParams<"history.search">, caller: Caller): Promise<Result<"history.search">>;
  show(id: string, caller: Caller): Promise<Result<"history.show">>;
  mark(params: ParsedParams<"history.mark">, caller: Caller): Promise<Result<"history.mark">>;
  tags(caller: Caller): Promise<Result<"history.tags">>;
  delete(ids: string[], caller: Caller): Promise<Result<"history.delete">["deleted"]>;
  export(params: ParsedParams<"export">, caller: Caller): Promise<Result<"export">>;
  backup(params: ParsedParams<"backup">, caller: Caller): Promise<Result<"backup">>;
  import(params: ParsedParams<"import">, caller: Caller): Promise<Result<"import">>;
  /** With a caller it is a job. Without one it is upkeep, which is listed nowhere. */
  mirror(folder: MirrorFolder, caller?: Caller): Promise<MirrorResult>;
  /** What last happened to the database that the person should know, until it is dismissed. */
  notice(): Promise<Result<"history.notice">>;
  dismissNotice(): void;
  jobStore: JobStore;
  /** Readies the writer while a site loads, since a prompt is recorded before it is sent. */
  warmUp(): void;
  close(): Promise<void>;
}

export interface ArchiveOptions {
  paths: HomePaths;
  jobs: JobRunner;
  events: Emitter<AppEvent>;
  warn: (message: string) => void;
}

const idleMs = { writer: 10_000, reader: 20_000 };
const announceEveryMs = 1000;

/** A pane stores its conversations under the target's own name, however the caller spells it. */
function withTargetName<Params extends { target?: string; targets?: string[] }>(params: Params): Params {
  const { target, targets } = params;
  return {
    ...params,
    ...(target && { target: targetName(target) }),
    ...(targets && { targets: targets.map(targetName) }),
  };
}

/** One worker writes and one reads. Each import or export has its own, so that it holds up neither. */
export function openArchive({ paths, jobs, events, warn }: ArchiveOptions): Archive {
  const writer = new ArchiveThread(paths, idleMs.writer);
  const reader = new ArchiveThread(paths, idleMs.reader);
  const deletedIds = new Set<string>();
  const jobThreads = new Set<ArchiveThread>();
  const announce = () => events.emit({ type: "archive_changed" });

  async function close(): Promise<void> {
    for (const thread of jobThreads) thread.cancel();
    await Promise.all([writer, reader, ...jobThreads].map((thread) => thread.end()));
  }

  const savedNotice = new SavedNotice(paths.data);
  const guard = new DatabaseGuard(paths, {
    closeConnections: close,
    tell(notice) {
      warn(noticeText(notice));
      savedNotice.save(notice);
      events.emit({ type: "archive_notice" });
      announce();
    },
  });
  const retryIfDamaged = <Value>(attempt: () => Promise<Value>, caller?: Caller) => guard.run(attempt, caller);

  function runJob<Name extends Operation>(
    about: JobAbout,
    operation: Name,
    input: Input<Name>,
    caller: Caller,
    onProgress?: () => void,
  ): Promise<Output<Name>> {
    return jobs.run<Output<Name>>(about, caller, async ({ signal, update }): Promise<Output<Name>> => {
      const thread = new ArchiveThread(paths, idleMs.reader);
      const cancel = () => thread.cancel();
      jobThreads.add(thread);
      signal.addEventListener("abort", cancel);
      try {
        const output = await retryIfDamaged<Output<Name>>(() => {
          signal.throwIfAborted();
          return thread.call(operation, input, {
            onProgress: (change) => {
              update(change);
              onProgress?.();
            },
            onWarning: (message) => caller.progress({ type: "warning", message }),
          });
        }, caller);
        if (operation === "import") update(importReport(output as Result<"import">));
        if (operation === "export" || operation === "exportCapture") update(exportReport(output as Result<"export">));
        return output;
      } finally {
        signal.removeEventListener("abort", cancel);
        await thread.end();
        jobThreads.delete(thread);
      }
    });
  }

  /** Jobs and sessions are read through the writer too, so that a read sees every write that was asked for before it. */
  function onWriter<Name extends Operation>(operation: Name, input: Input<Name>): Promise<Output<Name>> {
    return retryIfDamaged<Output<Name>>(() => writer.call(operation, input));
  }

  const exporting = (out: string) => ({ kind: "export" as const, title: `Export to ${basename(out)}`, path: out });

  return {
    async capture(capture) {
      const { id, changed } = await retryIfDamaged(() => writer.call("capture", capture));
      if (changed) announce();
      return id;
    },
    wasDeleted: (id) => deletedIds.has(id),
    reasonToSkip: (target, siteId, restore) => onWriter("reasonToSkip", { target, siteId, restore }),
    find: (target, siteId) => retryIfDamaged(() => reader.call("find", { target, siteId })),
    exportCapture: (capture, options, caller) =>
      runJob(exporting(options.out), "exportCapture", { capture, options }, caller),
    list: (params, caller) => retryIfDamaged(() => reader.call("list", withTargetName(params)), caller),
    search: (params, caller) => retryIfDamaged(() => reader.call("search", withTargetName(params)), caller),
    show: (id, caller) => retryIfDamaged(() => reader.call("show", id), caller),
    mark: (params, caller) => retryIfDamaged(() => writer.call("mark", params), caller).finally(announce),
    tags: (caller) => retryIfDamaged(() => reader.call("tags", undefined), caller),
    async delete(ids, caller) {
      const deleted = await retryIfDamaged(() => writer.call("delete", ids), caller);
      for (const { id } of deleted) deletedIds.add(id);
      announce();
      removeFailureFiles(paths.logs, deleted);
      removeRunFiles(paths.runs, deleted);
      // A damaged copy may hold the only trace of other conversations, so removing it is left to the person.
      const copies = damagedCopiesOf(paths.database);
      if (copies.length > 0) caller.progress({ type: "warning", message: damagedCopiesText(copies) });
      return deleted.map(({ id }) => id);
    },
    export: (params, caller) =>
      runJob(
        { ...exporting(params.out), resume: { method: "export", params } },
        "export",
        withTargetName(params),
        caller,
      ),
    backup: (params, caller) =>
      runJob(
        { ...exporting(params.file), writes: "backup", title: `Back up to ${basename(params.file)}` },
        "backup",
        params,
        caller,
      ),
    import(params, caller) {
      const title = `Import ${params.files.map((file) => basename(file)).join(", ")}`;
      let announced = Date.now();
      return runJob(
        { kind: "import", title, resume: { method: "import", params } },
        "import",
        withTargetName(params),
        caller,
        () => {
          if (Date.now() - announced < announceEveryMs) return;
          announced = Date.now();
          announce();
        },
      ).finally(announce);
    },
    async mirror(folder, caller) {
      const { dir } = folder;
      if (caller)
        return runJob(
          { ...exporting(dir), writes: "mirror", title: `Mirror to ${basename(dir)}` },
          "mirror",
          folder,
          caller,
        );
      const thread = new ArchiveThread(paths, idleMs.reader);
      jobThreads.add(thread);
      try {
        return await thread.call("mirror", folder, { onWarning: warn });
      } finally {
        await thread.end();
        jobThreads.delete(thread);
      }
    },
    notice: () => guard.ready().then(() => savedNotice.read()),
    dismissNotice: () => savedNotice.dismiss(),
    jobStore: {
      // A repair stops every import and export, so saving their records never starts one. Their own work does that.
      saveJob: (job) =>
        job.job.kind === "round" ? onWriter("saveJob", job) : guard.ready().then(() => writer.call("saveJob", job)),
      findJob: (id) => onWriter("findJob", id),
      listJobs: (limit) => onWriter("listJobs", limit),
      roundsOf: (session, limit) => onWriter("roundsOf", { session, limit }),
      markExchange: (id, position, marks) => onWriter("markExchange", { id, position, marks }),
      windowPrompts: (limit) => onWriter("windowPrompts", limit),
      saveSession: (session) => onWriter("saveSession", session),
      findSession: (name) => onWriter("findSession", name),
      listSessions: () => onWriter("listSessions", undefined),
      deleteSession: (name) => onWriter("deleteSession", name),
    },
    warmUp: () => writer.warmUp(),
    close,
  };
}
