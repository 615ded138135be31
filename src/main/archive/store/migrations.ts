/**
 * The schema's history. A database's `user_version` counts how many of these it has had.
 * Append only: a released migration is never edited.
 */
export const migrations: readonly string[] = [
  `
  CREATE TABLE conversations (
    pk INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    target TEXT NOT NULL,
    site_id TEXT,
    url TEXT,
    title TEXT NOT NULL,
    -- 0 while the title is only the first words of the first turn.
    titled INTEGER NOT NULL,
    -- 0 while it is known only from an official export, so that its target is a guess.
    seen_live INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    -- The last turn of the thread that the site showed last.
    head INTEGER,
    complete INTEGER NOT NULL,
    UNIQUE (site_id, target)
  ) STRICT;
  CREATE INDEX conversations_by_time ON conversations (updated_at);

  CREATE TABLE turns (
    -- The conversation's pk times 2^20, plus a serial number: a hit in the index names its conversation with no join.
    pk INTEGER PRIMARY KEY,
    parent INTEGER,
    -- 1 for a turn with no parent that is not known to be the first.
    loose INTEGER NOT NULL,
    role TEXT NOT NULL,
    -- A bit for each type of block in it.
    kinds INTEGER NOT NULL,
    site_id TEXT,
    -- The visit that wrote its text; NULL when an import did.
    visit INTEGER,
    created_at INTEGER,
    complete INTEGER NOT NULL,
    -- JSON that cuts "text" into blocks; NULL for a single whole text block.
    blocks TEXT,
    text TEXT NOT NULL,
    thinking TEXT
  ) STRICT;

  CREATE TABLE turn_files (
    turn INTEGER NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (turn, hash)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX turn_files_by_hash ON turn_files (hash);

  CREATE TABLE visits (
    pk INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    seen_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX visits_by_conversation ON visits (conversation);

  CREATE TABLE visit_keys (
    visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
    key TEXT NOT NULL,
    turn INTEGER NOT NULL,
    PRIMARY KEY (visit, key)
  ) STRICT, WITHOUT ROWID;

  CREATE VIRTUAL TABLE turn_index USING fts5 (text, content = '', tokenize = 'unicode61 remove_diacritics 2');
  CREATE VIRTUAL TABLE title_index USING fts5 (text, content = '', tokenize = 'unicode61 remove_diacritics 2');
  INSERT INTO turn_index (turn_index, rank) VALUES ('secure-delete', 1);
  -- Room for a whole transaction of an import, which then adds one segment to merge instead of several.
  INSERT INTO turn_index (turn_index, rank) VALUES ('hashsize', 8000000);
  INSERT INTO title_index (title_index, rank) VALUES ('secure-delete', 1);
  `,
  `
  CREATE TABLE jobs (
    pk INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    session TEXT,
    -- The process that runs it. A job that is "running" after that process has gone was interrupted.
    owner INTEGER NOT NULL,
    -- JSON, as jobs.list gives it. It holds no prompt or reply.
    job TEXT NOT NULL
  ) STRICT;
  CREATE INDEX jobs_by_session ON jobs (session);

  CREATE TABLE job_exchanges (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    -- The conversation's id and address, by which deleting it finds this text.
    conversation TEXT,
    url TEXT,
    -- JSON: whether the prompt may have gone, and where to look for its reply.
    record TEXT NOT NULL,
    -- NULL where no text is kept.
    prompt TEXT,
    -- JSON, as ask gives it; NULL until the exchange has ended.
    reply TEXT,
    PRIMARY KEY (job, position)
  ) STRICT;
  CREATE INDEX job_exchanges_by_conversation ON job_exchanges (conversation);
  CREATE INDEX job_exchanges_by_url ON job_exchanges (url);

  CREATE TABLE sessions (
    name TEXT PRIMARY KEY,
    created_at TEXT NOT NULL,
    used_at TEXT NOT NULL,
    -- JSON: each target's conversation.
    conversations TEXT NOT NULL
  ) STRICT;
  `,
  `
  -- The model that wrote a reply, as the site or its export names it.
  ALTER TABLE turns ADD COLUMN model TEXT;
  `,
  `
  ALTER TABLE conversations ADD COLUMN starred INTEGER NOT NULL DEFAULT 0;
  -- JSON: the person's tags, in lower case and sorted. NULL when there are none.
  ALTER TABLE conversations ADD COLUMN tags TEXT;
  CREATE INDEX conversations_starred ON conversations (updated_at) WHERE starred;
  CREATE INDEX conversations_tagged ON conversations (updated_at) WHERE tags IS NOT NULL;

  -- Conversations whose turns must not be stored when a pane, a sync or an import brings them. It holds no text.
  CREATE TABLE exclusions (
    -- A digest of one thing by which the conversation is known again, such as the site's id. Each has several rows.
    mark TEXT NOT NULL,
    -- Empty for a conversation known only from an official export, which may turn up on any target.
    target TEXT NOT NULL,
    -- "deleted" or "history_off".
    reason TEXT NOT NULL,
    -- The id that a deleted conversation had; empty for "history_off".
    conversation TEXT NOT NULL,
    -- Turns made after this time are stored as usual.
    until INTEGER NOT NULL,
    PRIMARY KEY (mark, target, reason)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX exclusions_by_conversation ON exclusions (conversation);
  `,
  `
  -- Counts the changes to a conversation and its turns, so that a mirror reads only those that have changed.
  ALTER TABLE conversations ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
  `,
  `
  -- What the person has called the session in the window. NULL until they rename it.
  ALTER TABLE sessions ADD COLUMN title TEXT;
  `,
];
