import type { Reply } from "./methods/chat";
import type { Job } from "./methods/jobs";

/** Where a prompt was sent, in enough detail to find it again after a crash. */
export interface Whereabouts {
  /** The conversation's address, once the site has given it one. */
  url?: string;
  /** Until then, the first conversations in the sidebar just before Send, none of which can be this one. */
  earlier?: string[];
  /** How many prompts came before it, if the conversation was known from its first turn. */
  promptsBefore?: number;
  /** A digest of the prompt before it, if there was one. */
  follows?: string;
}

/** What the person has done with an exchange in the window. */
export interface ExchangeMarks {
  best?: boolean;
  /** Its failure is no longer shown above the composer. */
  dismissed?: boolean;
  /** Another round has taken its place. */
  retried?: boolean;
}

/** What a retry needs besides the prompt. Only the window's rounds record it. */
export interface RetryRecord {
  files: string[];
  model?: string;
  /** The `serial` of the session's conversation that the prompt was written for, and its address at the time. */
  serial: number;
  url?: string;
  /** That conversation had not begun yet. */
  opens: boolean;
}

/** One target's share of a round, as the archive keeps it. */
export interface StoredExchange extends Whereabouts, ExchangeMarks {
  target: string;
  /** The pane's visit to the conversation, by which its deletion is noticed where it has no address. */
  visit?: string;
  /** Send was about to be pressed, or has been. */
  mayHaveGone: boolean;
  /** False with `"history": false` and in a temporary chat. The prompt and the reply's text are then left out. */
  keepsText: boolean;
  prompt?: string;
  /** A digest of the prompt, by which it can be recognised where its text is not kept. */
  digest?: string;
  hasFiles: boolean;
  role?: "judge";
  /** The JSON Schema that the reply has to fit. */
  schema?: Record<string, unknown>;
  /** Absent while the exchange is in progress, and so after a crash. */
  reply?: Reply;
  /** We lost sight of the reply before it had ended, so the site may have more of it. */
  lost?: boolean;
  /** The round was cancelled before this exchange had ended. */
  stopped?: boolean;
  retry?: RetryRecord;
}

export interface StoredJob {
  job: Job;
  /** The process that runs it. */
  owner: number;
  exchanges: StoredExchange[];
}

/** A session's conversation on one target. */
export interface SessionConversation {
  target: string;
  /** A prompt may have been sent in it. Without an address, it then exists only in its pane. */
  started: boolean;
  url?: string;
  /** Goes up each time that another conversation takes its place. */
  serial?: number;
}

export interface StoredSession {
  name: string;
  title?: string;
  created_at: string;
  used_at: string;
  conversations: SessionConversation[];
}

/** A session in a listing, with the number of its rounds and the start of its first prompt that was kept. */
export type ListedSession = StoredSession & { rounds: number; opening?: string };

/** A prompt of the window's, with the files that a retry of it would still need. */
export interface WindowPrompt {
  prompt: string;
  origin: Job["origin"];
  neededFiles: string[];
}

/** Where jobs and sessions are kept. */
export interface JobStore {
  saveJob(job: StoredJob): Promise<void>;
  findJob(id: string): Promise<StoredJob | undefined>;
  /** The newest first. A listing has only the start of each prompt, and no replies. */
  listJobs(limit: number): Promise<StoredJob[]>;
  /** The oldest first. With a limit, only so many of the latest. */
  roundsOf(session: string, limit?: number): Promise<StoredJob[]>;
  markExchange(id: string, position: number, marks: ExchangeMarks): Promise<void>;
  /** The newest first, once for each target that it went to. */
  windowPrompts(limit: number): Promise<WindowPrompt[]>;
  saveSession(session: StoredSession): Promise<void>;
  findSession(name: string): Promise<StoredSession | undefined>;
  /** The latest used first. */
  listSessions(): Promise<ListedSession[]>;
  /** Deletes it with its rounds. Its conversations stay in the archive. */
  deleteSession(name: string): Promise<void>;
}
