import { z } from "zod";
import { hostSchema } from "../config";
import { empty, method, targetParam, type Risk } from "./method";

export const paneStateSchema = z.enum([
  "loading",
  "sign_in",
  "ready",
  "replying",
  "limit",
  "needs_you",
  "offline",
  "crashed",
]);
export type PaneState = z.infer<typeof paneStateSchema>;

export const paneInfoSchema = z.object({
  name: z.string(),
  label: z.string(),
  host: hostSchema,
  /** The pane has an empty profile of its own, which is deleted when it closes. */
  throwaway: z.boolean().optional(),
  state: paneStateSchema,
  /** When the pane entered this state. */
  since: z.iso.datetime(),
  /** The site's own words for a limit, or the network error when offline. */
  detail: z.string().optional(),
  /** Says that a selector no longer matches and a fallback is in use. */
  notice: z.string().optional(),
  url: z.string(),
  title: z.string(),
  renderer_pid: z.number().nullable(),
});
export type PaneInfo = z.infer<typeof paneInfoSchema>;

const navigates = (url: string | undefined): Risk[] => (url ? [{ kind: "navigate", url }] : []);
const onPane = z.strictObject({ target: targetParam });

export const paneMethods = {
  open: method({
    summary: "Open a target, wait until it is signed in and ready, and make it the current one",
    effect: "act",
    params: z.strictObject({
      target: z.string(),
      conversation: z.string().optional().describe("A URL to load in place of the base URL"),
      force: z.boolean().default(false),
      host: hostSchema.optional(),
      throwaway: z.boolean().optional().describe("Use an empty profile, which is deleted when the pane closes"),
    }),
    result: paneInfoSchema.extend({ pid: z.number() }),
    risks: (params) => navigates(params.conversation),
  }),
  load: method({
    summary: "Open a target's pane if it is closed, without waiting for it or making it the current one",
    effect: "act",
    params: z.strictObject({ target: z.string(), url: z.string().optional() }),
    result: paneInfoSchema,
    risks: (params) => navigates(params.url),
  }),
  close: method({
    summary: "Close a pane and release its lock",
    effect: "act",
    params: onPane,
    result: z.object({ target: z.string() }),
  }),
  panes: method({ summary: "List the open panes", effect: "read", params: empty, result: z.array(paneInfoSchema) }),
  goto: method({
    summary: "Load a URL in a pane",
    effect: "act",
    params: onPane.extend({ url: z.string() }),
    result: paneInfoSchema,
    risks: (params) => navigates(params.url),
  }),
  back: method({ summary: "Go back one page in a pane", effect: "act", params: onPane, result: paneInfoSchema }),
  reload: method({ summary: "Reload a pane", effect: "act", params: onPane, result: paneInfoSchema }),
  new: method({ summary: "Start a new conversation in a pane", effect: "act", params: onPane, result: paneInfoSchema }),
  show: method({
    summary: "Bring the window forward, with a target's pane or its browser in view",
    effect: "act",
    params: z.strictObject({ target: z.string().optional() }),
    result: empty,
  }),
  quit: method({
    summary: "Close every pane and end the app",
    effect: "act",
    params: empty,
    result: z.object({ pid: z.number() }),
  }),
};
