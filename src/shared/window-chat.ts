import { z } from "zod";
import type { Block } from "./content";
import type { Failure } from "./errors";
import type { ExchangeMarks } from "./job-records";
import type { Reply } from "./methods/chat";
import type { Job } from "./methods/jobs";
import { sessionName } from "./methods/method";
import { templateInfoSchema } from "./methods/templates";

export const draftSchema = z.object({
  text: z.string(),
  files: z.array(z.string()),
  /** The saved template of which the text is the input, with the values that were typed for its variables. */
  template: templateInfoSchema.optional(),
  params: z.record(z.string(), z.string()).optional(),
});
export type Draft = z.infer<typeof draftSchema>;

/** One target's share of a round, as the window shows it. */
export interface ExchangeView extends ExchangeMarks {
  /** With `position`, it names the exchange in calls. */
  id: string;
  position: number;
  target: string;
  role?: Reply["role"];
  startedAt: string;
  /** `not_kept` is a reply that came but whose text is not stored, and `interrupted` one that the app's end cut off. */
  status: "sending" | "replying" | Reply["status"] | "not_kept" | "interrupted";
  blocks: Block[];
  model?: string;
  elapsedMs?: number;
  /** Whether the site took, or may have taken, the prompt. */
  sent: boolean;
  /** The person or a command stopped it. */
  stopped: boolean;
  error?: Failure;
  canRetry: boolean;
  /** The site may have more of the reply than we saw. */
  canLookUp: boolean;
}

export interface RoundView extends Pick<Job, "id" | "session" | "origin" | "about"> {
  retryOf?: string;
  startedAt: string;
  /** Absent where no text is kept. */
  prompt?: string;
  files: string[];
  exchanges: ExchangeView[];
}

export interface SessionView {
  name: string;
  /** The person's title, or else the first words of a session that the window named, or else a script's name for it. */
  title?: string;
  targets: string[];
  createdAt: string;
  fromWindow: boolean;
  running: boolean;
}

const targets = z.array(z.string());
const exchange = z.object({ id: z.string(), position: z.int().min(0) });

/** The window's calls for its sessions, rounds and draft. */
export const chatParams = {
  listSessions: z.undefined(),
  /** The latest rounds of a session, or without a name of the panes'. */
  listRounds: z.object({ session: z.string().optional(), limit: z.int().min(1).optional() }),
  showCompare: z.object({ session: z.string().optional() }).optional(),
  renameSession: z.object({ name: z.string(), title: sessionName }),
  continueSession: z.string(),
  newChat: targets,
  sendPrompt: z.object({
    draft: draftSchema,
    targets: targets.min(1),
    models: z.record(z.string(), z.string()),
    /** The session that the person has just chosen to continue. Nothing is sent if it no longer exists. */
    session: z.string().optional(),
    /** In the conversations that the panes show, or in the session's own wherever the panes are. */
    place: z.enum(["panes", "session"]),
    origin: z.enum(["composer", "second_opinion", "merge"]),
    about: targets.optional(),
  }),
  retry: exchange.extend({ inNewConversation: z.boolean() }),
  markExchange: exchange.extend({
    marks: z.object({ best: z.boolean().optional(), dismissed: z.boolean().optional() }),
  }),
  stopReplies: z.undefined(),
  saveDraft: z.object({ draft: draftSchema, targets }),
  checkAttachment: z.string(),
  earlierPrompts: z.undefined(),
};

/** Why each of these targets could not do what was asked. */
export type TargetFailures = { target: string; error: Failure }[];

export interface ChatResults {
  listSessions: SessionView[];
  listRounds: { rounds: RoundView[]; hasEarlier: boolean };
  continueSession: TargetFailures;
  newChat: TargetFailures;
  stopReplies: TargetFailures;
  /** The oldest first. */
  earlierPrompts: string[];
}

export interface ChatBoot {
  /** The session that the panes are in. A new chat has none until its first prompt. */
  session?: string;
  compare?: { session?: string };
  draft?: Draft;
}

export type ChatEvent =
  | { type: "sessions_changed" }
  /** The panes are now in this session. `began` is for one that the first prompt of a new chat has made. */
  | { type: "session"; name?: string; began: boolean }
  | { type: "round"; round: RoundView }
  /** The whole reply so far. */
  | { type: "round_text"; id: string; target: string; text: string };
