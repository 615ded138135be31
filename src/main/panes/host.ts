import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping";
import type { Emitter } from "../../node/emitter";
import type { TargetConfig } from "../../shared/config";
import type { AppWindow } from "../../shared/methods/apps";

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

/** A Chrome DevTools Protocol session on one page or out-of-process frame. */
export interface CdpSession {
  send<Name extends keyof Commands>(
    method: Name,
    ...params: Commands[Name]["paramsType"]
  ): Promise<Commands[Name]["returnType"]>;
  /** Returns the function that removes the listener. */
  on<Name extends keyof Events>(event: Name, listener: (params: Events[Name][0]) => void): () => void;
}

/** The main frame is on its way to an address, has got there with this HTTP status, or could not load it. */
export interface PageMove {
  stage: "heading" | "arrived" | "failed";
  url: string;
  status?: number;
}

/** What a host needs to run a page with no debugger attached. */
export interface Detachable {
  moved: Emitter<PageMove>;
  detach(): void;
  /** Reports `reattached`. */
  attach(): void;
  /** Returns whether a new document is on its way. */
  navigate(to: { url: string } | "back" | "reload"): boolean;
}

/** The desktop app that a page is a window of. Unlike other pages, it shows something before we load anything. */
export interface DesktopApp {
  /** Whether we started it, and so may end it. */
  readonly started: boolean;
  /** The address that the present window had when the pane came to it. */
  readonly firstUrl: string;
  windows(): Promise<AppWindow[]>;
  /** Reports `reattached`. Returns false if that window has closed. */
  switchTo(id: number): Promise<boolean>;
}

/** One page as a host provides it. Everything else that a pane does goes through the session. */
export interface HostedPage {
  session: CdpSession;
  /** `reattached`: the session is back after an interruption, with nothing enabled. */
  events: Emitter<"crashed" | "closed" | "reattached">;
  /** The session of a frame that runs in another process. */
  frameSession(frameId: string): Promise<CdpSession>;
  rendererPid(): number | null;
  /** Ends a page that has stopped responding, which then counts as crashed. */
  kill(): void;
  /** Makes a crashed page fit to be navigated, and reports `reattached` if that took a new session. */
  revive(): Promise<void>;
  /** Writes cookies and site data to disk. */
  flush(): Promise<void>;
  detachable?: Detachable;
  app?: DesktopApp;
  /** Brings the page's own window forward, if it has one. */
  raise?(): Promise<void>;
  close(): Promise<void>;
}

export interface PageRequest {
  config: TargetConfig;
  profile: string;
  /** A second page on the profile, for work that must not disturb the person's. */
  outOfSight: boolean;
  signal: AbortSignal;
}

export interface SignInRequest extends Omit<PageRequest, "outOfSight"> {
  /** Closes the profile's pages. It is called only once there is a browser to start. */
  vacate: () => Promise<void>;
  started: () => void;
}

/** Where pages run: in our window, in the person's browser, or in a desktop app. */
export interface Host {
  /** Opens a blank page, or finds a desktop app's window. */
  open(request: PageRequest): Promise<HostedPage>;
  /** Lets the person sign in to a profile with nothing attached. Resolves when they are done. */
  signIn?(request: SignInRequest): Promise<void>;
  /** Deletes the cookies and site data of a profile that has no open page. */
  forget(profile: string): Promise<void>;
  /** Stops using a profile's folder, which is about to be deleted. */
  release?(profile: string): Promise<void>;
}
