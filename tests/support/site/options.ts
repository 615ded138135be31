export const editors = [
  "contenteditable",
  "textarea",
  "prosemirror",
  "quill",
  "lexical",
  "lexical-plain",
  "tiptap",
] as const;
export type Editor = (typeof editors)[number];

/** One thing that happens during a reply. */
type Step =
  /** Markdown, streamed in pieces. */
  | string
  /** Markdown in one piece. */
  | { whole: string }
  /** Replaces all of the current message's Markdown. */
  | { replace: string }
  /** Markup, as it is, after the current message's text. */
  | { html: string }
  | { thinking: string }
  | { artifact: { title: string; html: string } }
  /** An image's address. The site serves `/image.png`. */
  | { image: string }
  /** Starts another assistant message in the same turn. */
  | { message: true }
  | { spinner: boolean }
  | { pause: number }
  | { until: Promise<unknown> }
  /** Shows a usage-limit banner and ends the reply. */
  | { limit: string }
  /** Drops the connection. The page then shows `cut` as an error, or nothing if it is `true`. */
  | { cut: string | true }
  /** Ends the reply. Later steps still reach the page, over its WebSocket. */
  | { end: true };

export type Reply =
  | string
  | Step[]
  | { steps: Step[]; tokenMs?: number; tokenLength?: number }
  /** HTTP 429: the page takes the prompt back and shows these words in a banner. */
  | { refuse: string };

export interface SiteOptions {
  /** The reply when none is queued. By default, `You said: PROMPT`, cut to 200 characters. */
  respond?: (prompt: string, index: number) => Reply;
  /** Time between a reply's pieces. Default 5. */
  tokenMs?: number;
  /** `false` shows replies as plain text. */
  markdown?: boolean;
  /** With `websocket`, a short POST sends the prompt and the reply arrives on the socket. Default `fetch`. */
  transport?: "fetch" | "xhr" | "websocket";

  editor?: Editor;
  /** The composer silently cuts what it holds to this length. Textarea and contenteditable only. */
  maxLength?: number;
  /** Pressing Send does nothing. */
  deadSend?: boolean;

  /** These four are on unless `false`. */
  spinner?: boolean;
  stopButton?: boolean;
  doneMarker?: boolean;
  messageIds?: boolean;
  /** An empty assistant message shows as soon as the prompt is sent. */
  placeholder?: boolean;
  /** The page takes this long to paint each piece, so text can still be growing after the stream has closed. */
  paintMs?: number;
  /** The page changes only in animation frames, so it stalls wherever they do. */
  framesOnly?: boolean;
  /** Telemetry requests, a long poll begun after each Send, and a clock in the thread that never stops. */
  noise?: { telemetry?: boolean; longPoll?: boolean; clock?: boolean };

  /** Signed out until the person signs in, on the page or in a pop-up. The cookie lasts a year. */
  signIn?: "form" | "popup";
  /** Answers with a human check until the person passes it. */
  humanCheck?: boolean;
  /** A usage-limit banner that shows from the start. */
  banner?: string;
  /** How long the page's HTML takes to arrive. */
  loadMs?: number;

  uploads?: {
    /** A delay in milliseconds, or a promise that holds every upload. */
    wait?: number | Promise<unknown>;
    /** Files whose name contains this are dropped without a word; `true` drops all. */
    drop?: string | true;
    /** The file shows at once, with a progress mark, instead of when it has arrived. */
    progress?: boolean;
    removable?: boolean;
    /** A file can be sent without text. */
    alone?: boolean;
  };

  /** When a new conversation gets its URL and its title. Default `send`. */
  urlAt?: "send" | "end" | "never";
  /** Each reply names this model in an attribute. */
  replyModel?: string;
  /** Gives the page a model picker. The first is chosen at the start. */
  models?: string[];
  /** The picker opens, but a click on a model changes nothing. */
  stuckPicker?: boolean;
  /** Only turns near the viewport are in the DOM. */
  virtual?: boolean;
  /** A virtual thread mounts turns only once the scrolling has paused for this long. */
  debounceMs?: number;
  /** Only this many of the last turns are in the DOM, and scrolling doesn't bring the others back. */
  keepLast?: number;
  /** A conversation opens with its last `page` turns; scrolling to the top loads more, or with `fail` never ends. */
  lazy?: { page: number; delayMs?: number; fail?: boolean };
  /** The sidebar starts with this many links and loads more when scrolled to its end. */
  sidebarPage?: number;

  /** A seed for a redesign, with all six changes unless `changes` names some. */
  redesign?: number;
  changes?: Change[];
}

export const changes = ["classes", "test-ids", "labels", "wrappers", "editor", "decoys"] as const;
export type Change = (typeof changes)[number];
