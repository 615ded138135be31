import type { ListedSession, SessionConversation, StoredSession } from "../../../shared/job-records";
import type { Database } from "./database";

type SessionRow = Omit<StoredSession, "conversations" | "title"> & { conversations: string; title: string | null };

const openingLength = 200;

function sessionOf<Row extends SessionRow>(row: Row) {
  const conversations = JSON.parse(row.conversations) as SessionConversation[];
  return { ...row, title: row.title ?? undefined, conversations };
}

export function saveSession(db: Database, { name, title, created_at, used_at, conversations }: StoredSession): void {
  const values = [name, created_at, used_at, JSON.stringify(conversations), title ?? null];
  db.write(() => db.run("INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?)", ...values));
}

export function findSession(db: Database, name: string): StoredSession | undefined {
  return db.all<SessionRow>("SELECT * FROM sessions WHERE name = ?", name).map(sessionOf)[0];
}

export function listSessions(db: Database): ListedSession[] {
  const rounds = "SELECT count(*) FROM jobs WHERE session = name";
  const opening = `SELECT substr(prompt, 1, ${openingLength}) FROM jobs JOIN job_exchanges ON job_exchanges.job = pk
                   WHERE session = name AND prompt <> '' ORDER BY pk LIMIT 1`;
  return db
    .all<SessionRow & { rounds: number; opening: string | null }>(
      `SELECT *, (${rounds}) AS rounds, (${opening}) AS opening FROM sessions ORDER BY used_at DESC`,
    )
    .map((row) => ({ ...sessionOf(row), opening: row.opening ?? undefined }));
}

export function deleteSession(db: Database, name: string): void {
  db.write(() => {
    db.run("DELETE FROM jobs WHERE session = ?", name);
    db.run("DELETE FROM sessions WHERE name = ?", name);
  });
  db.flush();
}
