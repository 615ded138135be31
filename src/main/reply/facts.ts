import type { Role } from "../../shared/content";
import type { TurnEnding } from "../conversation/transcript";
import type { Notice } from "../../shared/page-calls/chat";

export interface TurnFacts {
  key: string;
  role: Role;
  text: string;
  /** Goes up whenever the content changes. */
  revision: number;
  mounted: boolean;
  hasArtifacts?: boolean;
  /** Its done marker shows. */
  done: boolean;
  /** How it ended, if it has been followed before. */
  ending?: TurnEnding;
}

/** What the page shows at one moment. */
export interface PageFacts {
  /** The turns that follow those which were there before this exchange. */
  turns: readonly TurnFacts[];
  /** The site draws the person's turns at all. */
  showsPrompts: boolean;
  spinner: boolean;
  /** The words of each error banner. */
  banners: readonly string[];
  /** What else the site says outside its turns, and what it says in or by the last of these turns. */
  notices?: readonly Notice[];
  turnNotices?: readonly Notice[];
  /** The reply waits for the person to prefer one of several answers, or to answer a question. */
  asksPerson?: "preference" | "question";
  humanCheck: boolean;
  /** How often Stop has been pressed in this pane. */
  stops: number;
  /** Differs after each page load. */
  document: number;
  parsed: boolean;
  /** Some response is still arriving, whether or not it is the reply. */
  receiving: boolean;
  /** The pane is in another conversation, signed out or offline. */
  elsewhere: boolean;
}

/** What the page's own requests since Send say. */
export interface StreamFacts {
  /** A request that feeds the reply is still open. */
  open: boolean;
  endedAt?: number;
  /** Why it failed: an HTTP status, the network's error, or what the site `relayed` inside the stream. */
  failure?: { status?: number; words: string; relayed?: boolean };
  /**
   * The site has said that the model failed in this way, and that it will ask again by itself. `afterText` means that the
   * attempt that failed had begun the reply.
   */
  retry?: { status?: number; words: string; afterText: boolean };
  /** When the stream whose text is the reply's said that it had finished. */
  finishedAt?: number;
  /** That stream is known to announce its end, and has not yet. */
  owesFinish?: boolean;
  /** That stream is an open response whose latest event was text. */
  pausedInText?: boolean;
  /** When the latest text came in that stream. Without it, no stream is known to have the reply's text. */
  lastTextAt?: number;
  /** How much the page shows of a stream that has ended well: all, all but perhaps some punctuation, or its start. */
  drawn?: "all" | "words" | "part";
  /** The Markdown of the reply's last turn as the model wrote it, if the stream surely has it. */
  text?: string;
  /** The reply's text came back in a response that has ended well. */
  vouches?: boolean;
  /** The reply came, or may have come, over a connection that stays open, and no end has been announced. */
  endless?: boolean;
  /** The prompt may be on its way: a request is still sending something, or one that held it got a real answer. */
  sending?: boolean;
  /** The request of an earlier, unanswered prompt has had an answer since Send. */
  earlierAnswered?: boolean;
}

/** What has become of the prompt in the composer since Send was pressed. `locked` still holds it, but is disabled. */
export type ComposerFacts = "holds_prompt" | "locked" | "cleared";

/** The person's latest click in the page. */
export interface PressFacts {
  at: number;
  endedSpinner: boolean;
}
