import type { Emitter } from "../../node/emitter";
import type { PageCallName, PageParams, PageResult } from "../../shared/page-calls";
import type { HandsOffRule } from "./hands-off";
import type { CdpSession, HostedPage } from "./host";
import type { Requests } from "./requests";

/** The page script in one document: a pane's page, or a frame in it. */
export interface PageScript {
  call<Name extends PageCallName>(name: Name, params: PageParams<Name>, signal: AbortSignal): Promise<PageResult<Name>>;
  /** The page script inside an iframe element, whatever its origin. */
  frame(ref: number, signal: AbortSignal): Promise<FrameScript>;
  /** The element as the protocol names it, for what only the protocol can do. */
  remote(ref: number, signal: AbortSignal): Promise<{ session: CdpSession; objectId: string }>;
}

export interface FrameScript extends PageScript {
  /** The page's own session, unless the frame runs in another process. */
  readonly session: CdpSession;
  readonly frameId: string;
}

export type PaneEvent =
  /** A new document has the page script, unless it is `unattended`. `lost` aborts when it is replaced. */
  | {
      type: "document";
      script: PageScript;
      lost: AbortSignal;
      url: string;
      unreachable?: string;
      challenge: boolean;
      unattended?: { loaded: boolean };
    }
  | { type: "dialog"; message?: string }
  | { type: "crashed" | "closed" };

/** `here` loads nothing, and reports the document that the page had before anyone listened. */
export type Destination = { url: string } | "back" | "reload" | "here";

export interface ConsoleMessage {
  time: string;
  level: string;
  text: string;
}

/** One live page on a target's profile, on any host. Elements are named by the page script's refs, or by those of `within`. */
export interface Pane extends PageScript {
  readonly events: Emitter<PaneEvent>;
  readonly page: HostedPage;
  readonly requests: Requests;
  /** The HTTP status of the latest document. */
  readonly status: number | undefined;
  /** The latest messages, oldest first. */
  readonly console: readonly ConsoleMessage[];
  readonly logged: Emitter<ConsoleMessage>;

  /** Resolves once the new document has begun. */
  navigate(to: Destination, signal: AbortSignal): Promise<void>;
  /** Whether the page's process answers. One that is busy running a script does; one that is stopped never resolves. */
  ping(): Promise<boolean>;
  /** From now on, nothing is attached to the pages that the rule leaves to the person, if the host allows that. */
  leaveAlone(rule: HandsOffRule): void;
  /** Runs a command's work on the page, attaching to it if it is one that is left to the person. */
  engaged<Value>(work: () => Promise<Value>): Promise<Value>;
  /** Keeps the page rendering at full rate, in sight or not, until the returned function is called. */
  keepAwake(): () => void;
  /** Scrolls to the element and clicks it with a real mouse event. */
  click(ref: number, signal: AbortSignal, within?: PageScript): Promise<void>;
  /** Presses a control once. Where a click would bring the page's own window forward, it uses Enter if it can. */
  activate(ref: number, signal: AbortSignal, within?: PageScript): Promise<void>;
  /** Presses a key such as `Enter`, `Escape` or `Control+a`. */
  press(key: string, signal: AbortSignal): Promise<void>;
  /** Inserts text at the caret, as an input method does. */
  insertText(text: string, signal: AbortSignal): Promise<void>;
  setFiles(ref: number, paths: string[], signal: AbortSignal, within?: PageScript): Promise<void>;
  /** The bytes of an image or other resource that the page has already loaded. */
  resource(url: string, signal: AbortSignal): Promise<Buffer | undefined>;
  /** The visible part of the page, as a PNG. */
  screenshot(signal: AbortSignal): Promise<Buffer>;
  close(): Promise<void>;
}
