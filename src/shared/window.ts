import { z } from "zod";
import type { Failure } from "./errors";
import type { AppEvent, Progress, UnattendedFailure } from "./events";
import type { FlowOffer } from "./methods/library";
import type { Risk } from "./methods/method";
import { chatParams, type ChatBoot, type ChatEvent, type ChatResults } from "./window-chat";
import type { CommandId } from "./window-commands";

export const themeSchema = z.enum(["system", "light", "dark"]);
export type Theme = z.infer<typeof themeSchema>;

export const layoutSchema = z.object({
  /** Every pane that the person keeps, loaded or not. */
  open: z.array(z.string()).default([]),
  /** The ones in view, left to right. */
  visible: z.array(z.string()).max(4).default([]),
  focused: z.string().optional(),
  /** Each pane's share of the width, in percent. */
  sizes: z.record(z.string(), z.number()).default({}),
  /** Where the person has overruled the composer's default, which is to send to the panes in view. */
  recipients: z.record(z.string(), z.boolean()).default({}),
  /** The model that the person has chosen for each target. */
  models: z.record(z.string(), z.string()).default({}),
  side: z.enum(["welcome", "blocks", "none"]).default("welcome"),
});
export type Layout = z.infer<typeof layoutSchema>;

export const rectangleSchema = z.object({ x: z.int(), y: z.int(), width: z.int().min(1), height: z.int().min(1) });
export type Rectangle = z.infer<typeof rectangleSchema>;

export interface ApprovalRequest {
  who: string;
  /** In English, as the caller's error and the audit log have it. */
  what: string;
  where: string;
  /** The parts from which the window words the question. */
  method: string;
  concerns: { kind: Risk["kind"] | "stray_pane" | "other"; where: string }[];
  targets: string[];
  /** The first of the archived conversations that the call names, and how many more it names. */
  conversations: { title: string; target: string }[];
  moreConversations: number;
  parameters: string;
}

export type Device = "microphone" | "camera" | "clipboard";

/** Something that only the person at the window can decide. */
export type Question =
  | ({ kind: "approval" } & ApprovalRequest)
  | { kind: "permission"; origin: string; wants: Device[] }
  | { kind: "quit"; unsaved: boolean };
export type OpenQuestion = Question & { id: number };

const answerSchema = z.enum(["once", "connection", "deny"]);
export type Answer = z.infer<typeof answerSchema>;

/** The keys that can call up the quick ask from any program. */
export const quickAskKeys = ["CmdOrCtrl+Shift+Space", "CmdOrCtrl+Alt+Space", "Alt+Shift+Space"] as const;

export const atHandSchema = z.object({ tray: z.boolean(), quickAsk: z.enum(quickAskKeys).optional() });
export type AtHand = z.infer<typeof atHandSchema>;
export interface AtHandStatus extends AtHand {
  /** False on a desktop that would stop drawing the panes of a hidden window. */
  canHide: boolean;
  /** The system has not granted the shortcut. */
  refused: boolean;
  choices: readonly (typeof quickAskKeys)[number][];
}

const nothing = z.undefined();
const target = z.string();
const file = z.object({ name: z.string(), data: z.union([z.string(), z.instanceof(Uint8Array)]) });

/** What the window can ask of the main process besides the method table. None of it is served on the socket. */
export const windowParams = {
  ...chatParams,
  boot: nothing,
  arrange: z.record(target, rectangleSchema),
  snapshots: nothing,
  saveLayout: layoutSchema,
  lastUrl: target,
  setTheme: themeSchema,
  zoom: z.object({ target, step: z.literal([-1, 0, 1]) }),
  find: z.object({ target, text: z.string(), step: z.literal([-1, 0, 1]) }),
  focusPane: target,
  answer: z.object({ id: z.number(), answer: answerSchema }),
  copy: z.string(),
  saveFile: file,
  keepAttachment: file,
  pickFolder: z.string(),
  showInFolder: z.string(),
  openLink: z.string(),
  preview: z.string(),
  configParts: nothing,
  isReachable: z.url({ protocol: /^https?$/ }),
  removedSites: nothing,
  setUnsaved: z.boolean(),
  atHand: atHandSchema.optional(),
  showMenu: z.object({ x: z.int(), y: z.int() }),
  requestQuit: nothing,
  flowOffers: nothing,
  allowFlow: z.object({ flow: z.string(), version: z.string(), target, origin: z.string() }),
  forbidFlow: z.string(),
};
export type WindowCallName = keyof typeof windowParams;
export type WindowParams<Name extends WindowCallName> = z.output<(typeof windowParams)[Name]>;

export interface Boot extends ChatBoot {
  layout: Layout;
  theme: Theme;
  zoom: Record<string, number>;
  questions: OpenQuestion[];
  /** A command started the app and nobody has asked for the window since. */
  background: boolean;
  /** The pane that was asked for before the window's page was ready. */
  wanted?: string;
  /** The quick ask was called up before then. */
  quickAsk: boolean;
  version: string;
}

interface WindowResults extends ChatResults {
  boot: Boot;
  /** A picture of each pane in view, as a data URL. */
  snapshots: Record<string, string>;
  lastUrl: string | undefined;
  zoom: number;
  /** The path, unless the person cancelled. */
  saveFile: string | undefined;
  keepAttachment: string;
  pickFolder: string | undefined;
  /** The address at which a sandboxed frame finds this HTML. */
  preview: string;
  configParts: Record<string, string>;
  flowOffers: FlowOffer[];
  isReachable: boolean;
  /** The labels of sites that were removed, by name. */
  removedSites: Record<string, string>;
  atHand: AtHandStatus;
}
export type WindowResult<Name extends WindowCallName> = Name extends keyof WindowResults ? WindowResults[Name] : void;

export type WindowEvent =
  | AppEvent
  | ChatEvent
  | { type: "progress"; call: number; update: Progress }
  /** Sent after a call's last event. Its result travels on another IPC channel, and can arrive before those events. */
  | { type: "call_ended"; call: number }
  | { type: "command"; command: CommandId }
  | { type: "show"; target?: string }
  | ({ type: "show_failure" } & UnattendedFailure)
  | { type: "pane_focused"; target: string }
  | { type: "found"; target: string; match: number; matches: number }
  | { type: "questions"; questions: OpenQuestion[] }
  | { type: "download"; state: "started" | "saved" | "failed"; name: string; path: string };

/** An error loses its fields on the way through IPC, so it travels as a value. */
export type Outcome = { value: unknown } | { failure: Failure };

/** What the preload script gives the window's page. */
export interface Control<PickedFile = unknown> {
  /** The locale that main chose for the window. */
  locale: string | undefined;
  call(id: number, method: string, params: unknown): Promise<Outcome>;
  cancel(id: number): void;
  window(name: WindowCallName, params: unknown): Promise<Outcome>;
  listen(listener: (event: WindowEvent) => void): void;
  /** Empty for a file that is not on disk, such as a pasted picture. */
  pathOf(file: PickedFile): string;
}
