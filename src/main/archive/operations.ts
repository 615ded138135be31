import type { Capture } from "../../shared/capture";
import type { ExchangeMarks, StoredJob, StoredSession } from "../../shared/job-records";
import type { ParsedParams } from "../../shared/methods";
import type { MirrorFolder } from "../../shared/methods/mirror";
import type { JobChange } from "../../shared/running-job";
import type { ExportOptions } from "./archive";
import { listConversations } from "./search/filters";
import { deleteConversations } from "./store/delete";
import { reasonToSkip } from "./store/exclusions";
import { findJob, listJobs, markExchange, roundsOf, saveJob, windowPrompts } from "./store/jobs";
import { readConversation } from "./store/read-conversation";
import { conversationNamed, infoOf, type Store } from "./store/rows";
import { deleteSession, findSession, listSessions, saveSession } from "./store/sessions";
import { conversationOnSite, storeCapture } from "./store/store-capture";
import { listTags, markConversations } from "./store/tags";

/** What an operation has in its worker. */
export interface Work {
  /** Opens the archive on first use. */
  store: () => Store;
  /** Throws once the caller has cancelled. */
  checkCancelled: () => void;
  report: (change: JobChange) => void;
  warn: (message: string) => void;
}

/** Everything that a worker can be asked. What only some workers need is loaded when it is first asked for. */
export const operations = {
  capture: (work: Work, capture: Capture) => storeCapture(work.store(), capture),

  delete: (work: Work, ids: string[]) => deleteConversations(work.store(), ids),

  reasonToSkip(work: Work, { siteId, ...options }: { target: string; siteId: string; restore: boolean }) {
    const { db } = work.store();
    return db.write(() => reasonToSkip(db, [{ siteId }], options));
  },

  find(work: Work, { target, siteId }: { target: string; siteId: string }) {
    const row = conversationOnSite(work.store().db, target, siteId);
    return row && { id: row.id, whole: row.complete === 1 };
  },

  list: (work: Work, params: ParsedParams<"history.list">) => listConversations(work.store().db, params).map(infoOf),

  async search(work: Work, params: ParsedParams<"history.search">) {
    const { searchConversations } = await import("./search/search");
    const { db } = work.store();
    return db.read(() => searchConversations(db, params));
  },

  show(work: Work, id: string) {
    const store = work.store();
    return store.db.read(() => readConversation(store, conversationNamed(store.db, id)));
  },

  mark: (work: Work, params: ParsedParams<"history.mark">) => markConversations(work.store(), params),
  tags: (work: Work, _: undefined) => listTags(work.store().db),

  saveJob: (work: Work, job: StoredJob) => saveJob(work.store().db, job),
  findJob: (work: Work, id: string) => findJob(work.store().db, id),
  listJobs: (work: Work, limit: number) => listJobs(work.store().db, limit),
  roundsOf: (work: Work, { session, limit }: { session: string; limit?: number }) =>
    roundsOf(work.store().db, session, limit),
  markExchange: (work: Work, { id, position, marks }: { id: string; position: number; marks: ExchangeMarks }) =>
    markExchange(work.store().db, id, position, marks),
  windowPrompts: (work: Work, limit: number) => windowPrompts(work.store().db, limit),
  saveSession: (work: Work, session: StoredSession) => saveSession(work.store().db, session),
  findSession: (work: Work, name: string) => findSession(work.store().db, name),
  listSessions: (work: Work, _: undefined) => listSessions(work.store().db),
  deleteSession: (work: Work, name: string) => deleteSession(work.store().db, name),

  export: async (work: Work, params: ParsedParams<"export">) =>
    (await import("./export/export")).exportArchived(work, params),

  exportCapture: async (work: Work, { capture, options }: { capture: Capture; options: ExportOptions }) =>
    (await import("./export/export")).exportCapture(work, capture, options),

  mirror: async (work: Work, folder: MirrorFolder) => (await import("./mirror/mirror")).mirrorArchive(work, folder),

  recover: async (_: Work, { path, fileId }: { path: string; fileId: string | undefined }) =>
    (await import("./recovery/recover")).recover(path, fileId),

  backup: async (work: Work, params: ParsedParams<"backup">) =>
    (await import("./backup/write-backup")).writeBackup(work, params),

  import: async (work: Work, params: ParsedParams<"import">) =>
    (await import("./import/import")).importFiles(work, params),
};

export type Operation = keyof typeof operations;
export type Input<Name extends Operation> = Parameters<(typeof operations)[Name]>[1];
export type Output<Name extends Operation> = {
  [Each in Operation]: Awaited<ReturnType<(typeof operations)[Each]>>;
}[Name];
