import type { SessionConversation, StoredSession } from "../../../shared/job-records";
import type { Database } from "./database";

type SessionRow = Omit<StoredSession, "conversations"> & { conversations: string };

function sessionOf<Row extends SessionRow>(row: Row) {
  return { ...row, conversations: JSON.parse(row.conversations) as SessionConversation[] };
}

export function saveSession(db: Database, { name, created_at, used_at, conversations }: StoredSession): void {
  const values = [name, created_at, used_at, JSON.stringify(conversations)];
  db.write(() => db.run("INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?)", ...values));
}

export function findSession(db: Database, name: string): StoredSession | undefined {
  return db.all<SessionRow>("SELECT * FROM sessions WHERE name = ?", name).map(sessionOf)[0];
}

export function listSessions(db: Database): (StoredSession & { rounds: number })[] {
  const rounds = "SELECT count(*) FROM jobs WHERE session = name";
  return db
    .all<SessionRow & { rounds: number }>(`SELECT *, (${rounds}) AS rounds FROM sessions ORDER BY used_at DESC`)
    .map(sessionOf);
}

export function deleteSession(db: Database, name: string): void {
  db.write(() => {
    db.run("DELETE FROM jobs WHERE session = ?", name);
    db.run("DELETE FROM sessions WHERE name = ?", name);
  });
  db.flush();
}
