import { errorCodes, type Failure } from "../../../shared/errors";
import type { ExchangeMarks, StoredExchange, StoredJob, WindowPrompt } from "../../../shared/job-records";
import type { Reply } from "../../../shared/methods/chat";
import type { Job } from "../../../shared/methods/jobs";
import type { Database } from "./database";
import { exclusionsOf } from "./exclusions";

/** Jobs outside a session are forgotten once this many newer ones exist. */
const keptJobs = 500;
const listedPromptLength = 400;

interface JobRow {
  pk: number;
  owner: number;
  job: string;
}

interface ExchangeRow {
  record: string;
  prompt: string | null;
  reply: string | null;
}

export function saveJob(db: Database, { job, owner, exchanges: given }: StoredJob): void {
  db.write(() => {
    const exchanges = given.map((exchange) => (wasDeleted(db, job, exchange) ? forgotten(exchange) : exchange));
    const row = db.get<{ pk: number }>(
      `INSERT INTO jobs (id, session, owner, job) VALUES (?, ?, ?, ?)
       ON CONFLICT (id) DO UPDATE SET owner = excluded.owner, job = excluded.job RETURNING pk`,
      job.id,
      job.session ?? null,
      owner,
      JSON.stringify(exchanges.every(({ keepsText }) => keepsText) ? job : { ...job, error: unquoted(job.error) }),
    );
    for (const [position, exchange] of exchanges.entries()) saveExchange(db, row?.pk, position, exchange);
    if (job.state === "running") return;
    db.run(
      `DELETE FROM jobs WHERE pk IN (SELECT pk FROM jobs WHERE session IS NULL ORDER BY pk DESC LIMIT -1 OFFSET ?)`,
      keptJobs,
    );
  });
}

/** A round may still be running when its conversation is deleted, and would write its text again. */
function wasDeleted(db: Database, job: Job, { target, url, visit, reply }: StoredExchange): boolean {
  const id = reply?.conversation_id;
  const deletedSince = exclusionsOf(db, [{ id, url, visit }], target).some(
    ({ reason, until }) => reason === "deleted" && until >= Date.parse(job.started_at),
  );
  return deletedSince && !db.get("SELECT 1 FROM conversations WHERE id = ?", id ?? null);
}

const forgotten = (exchange: StoredExchange): StoredExchange => ({ ...exchange, keepsText: false, lost: false });

function saveExchange(db: Database, job: number | undefined, position: number, exchange: StoredExchange): void {
  const { prompt, reply, ...record } = exchange.keepsText ? exchange : withoutText(exchange);
  db.run(
    `INSERT OR REPLACE INTO job_exchanges (job, position, conversation, url, record, prompt, reply)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
    job,
    position,
    reply?.conversation_id ?? null,
    record.url ?? exchange.retry?.url ?? null,
    JSON.stringify(record),
    prompt ?? null,
    reply ? JSON.stringify(reply) : null,
  );
}

/** The fields that are kept are named, so that a field which is added to a reply later is private until it is listed. */
function withoutText({ prompt: _, retry: _files, reply, ...record }: StoredExchange): StoredExchange {
  if (!reply) return { ...record, keepsText: false };
  const { target, status, conversation_url, sent, elapsed_ms, error, job_id, role } = reply;
  const kept = {
    target,
    status,
    conversation_url,
    sent,
    elapsed_ms,
    error: unquoted(error),
    job_id,
    role,
    text: "",
    blocks: [],
  };
  // A digest is needed only to find a lost reply.
  return {
    ...record,
    ...(!record.lost && { digest: undefined, follows: undefined, schema: undefined }),
    keepsText: false,
    reply: kept,
  };
}

/** An error may quote what the site showed, or the keys of a reply's JSON. */
function unquoted(error: Failure | undefined): Failure | undefined {
  const quotes = error?.details && ("words" in error.details || "problems" in error.details);
  return quotes ? { code: error.code, message: `${errorCodes[error.code].meaning}. Its words were not kept.` } : error;
}

function exchangeOf({ record, prompt, reply }: ExchangeRow): StoredExchange {
  return {
    ...(JSON.parse(record) as StoredExchange),
    prompt: prompt ?? undefined,
    reply: reply === null ? undefined : (JSON.parse(reply) as Reply),
  };
}

function jobOf(db: Database, { pk, owner, job }: JobRow, columns = "record, prompt, reply"): StoredJob {
  const rows = db.all<ExchangeRow>(`SELECT ${columns} FROM job_exchanges WHERE job = ? ORDER BY position`, pk);
  return { job: JSON.parse(job) as Job, owner, exchanges: rows.map(exchangeOf) };
}

export function findJob(db: Database, id: string): StoredJob | undefined {
  return db.read(() => db.all<JobRow>("SELECT * FROM jobs WHERE id = ?", id).map((row) => jobOf(db, row))[0]);
}

export function listJobs(db: Database, limit: number): StoredJob[] {
  const columns = `record, substr(prompt, 1, ${listedPromptLength}) AS prompt, NULL AS reply`;
  return db.read(() =>
    db.all<JobRow>("SELECT * FROM jobs ORDER BY pk DESC LIMIT ?", limit || -1).map((row) => jobOf(db, row, columns)),
  );
}

export function roundsOf(db: Database, session: string, limit = -1): StoredJob[] {
  const latest = () => db.all<JobRow>("SELECT * FROM jobs WHERE session = ? ORDER BY pk DESC LIMIT ?", session, limit);
  return db.read(() => latest().map((row) => jobOf(db, row))).reverse();
}

export function markExchange(db: Database, id: string, position: number, marks: ExchangeMarks): void {
  const sql = `UPDATE job_exchanges SET record = json_patch(record, ?)
               WHERE job = (SELECT pk FROM jobs WHERE id = ?) AND position = ?`;
  db.write(() => db.run(sql, JSON.stringify(marks), id, position));
}

export function windowPrompts(db: Database, limit: number): WindowPrompt[] {
  const rows = db.all<Pick<WindowPrompt, "prompt" | "origin"> & { record: string; status: string | null }>(
    `SELECT prompt, record, reply ->> 'status' AS status, jobs.job ->> 'origin' AS origin
     FROM jobs JOIN job_exchanges ON job_exchanges.job = pk
     WHERE origin IS NOT NULL AND prompt IS NOT NULL ORDER BY pk DESC LIMIT ?`,
    limit,
  );
  return rows.map(({ prompt, origin, record, status }) => {
    const { retry, retried } = JSON.parse(record) as StoredExchange;
    return { prompt, origin, neededFiles: status === "complete" || retried ? [] : (retry?.files ?? []) };
  });
}

/** Takes a deleted conversation's text out of the rounds that belonged to it. The caller holds the write lock. */
export function forgetConversation(db: Database, { id, url }: { id: string; url: string | null }): void {
  const rows = db.all<ExchangeRow & { job: number; position: number; about: string }>(
    "SELECT e.*, j.job AS about FROM job_exchanges e JOIN jobs j ON j.pk = e.job WHERE conversation = ? OR url = ?",
    id,
    url,
  );
  for (const row of rows) {
    saveExchange(db, row.job, row.position, forgotten(exchangeOf(row)));
    const job = JSON.parse(row.about) as Job;
    db.run("UPDATE jobs SET job = ? WHERE pk = ?", JSON.stringify({ ...job, error: unquoted(job.error) }), row.job);
  }
  forgetNotes(db, url ? [id, url] : [id]);
}

/** A job's note names a conversation by its title, beside its address or in the path of its exported file. */
function forgetNotes(db: Database, marks: string[]): void {
  for (const { pk, job: json } of db.all<JobRow>(
    "SELECT * FROM jobs WHERE session IS NULL AND job ->> '$.notes[0]' NOTNULL",
  )) {
    const job = JSON.parse(json) as Job;
    const notes = job.notes?.filter(({ name, url }) => !marks.some((mark) => url === mark || name?.includes(mark)));
    if (notes?.length !== job.notes?.length)
      db.run("UPDATE jobs SET job = ? WHERE pk = ?", JSON.stringify({ ...job, notes }), pk);
  }
}
