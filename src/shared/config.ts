import { z } from "zod";

/** The parts of a chat page that a config can name. */
export const partDescriptions = {
  input_box: "The composer",
  send_button: "The control that sends the prompt",
  stop_button: "The control that stops a reply",
  spinner: "Shows only while a reply is in progress",
  done_marker: "Appears in or beside a reply only once it has ended",
  scope: "The open conversation, where a site keeps others in the page",
  message_blocks: "Each turn, the person's and the assistant's",
  user_blocks: "The person's turns, or an ancestor of them. Without it, roles are inferred",
  message_body: "The text within a turn. Without it, the whole turn is read",
  ignore: "What is left out of a turn's text",
  thinking: "The model's reasoning within a turn",
  code_block: "A code block with its header, where that is more than a `pre`",
  code_label: "The language name within a code block",
  inline_code: "Inline code that is not a `code` element",
  citation: "A source pill: a link, or an element with the address in a `data-…url` attribute",
  tight_list: "A list that is tight although the site wraps each item in a paragraph",
  canvas_blocks: "An artifact, or the card that opens one",
  canvas_title: "An artifact's title within its card",
  canvas_source: "The attribute that holds an artifact's Markdown, written as `[name]`",
  canvas_open: "The control in a card that opens its panel",
  canvas_panel: "The contents of an opened artifact",
  canvas_close: "The control that closes the panel",
  image_blocks: "An image that is a block of its own",
  file_upload_input: "The file input",
  upload_menu: "A control that has to be pressed before the file input exists",
  upload_confirmation: "One attached file in the composer",
  upload_busy: "Shows while a file is still uploading",
  upload_remove: "The control that takes an attached file away",
  new_chat: "The control that starts a conversation. Without it, `base_url` is loaded",
  model_picker: "The control that opens the list of models and shows the current one",
  model_option: "One model in the opened list",
  model_submenu: "An entry of that list that shows more models, where its markup doesn't say so",
  model_label: "The model's name within a reply's turn",
  effort_picker: "The control that opens the effort levels, in the page or in the list of models",
  effort_option: "One effort level",
  sidebar_links: "A link to one earlier conversation",
  login_form: "Shows only when signed out",
  human_check: "A check that a person has to pass",
  error_indicator: "A usage limit or error banner",
  temporary_toggle: "The control that makes an empty chat a temporary one, or an ordinary one again",
  temporary_chat: "Shows only in a temporary chat, which is never stored",
} as const;

export type Part = keyof typeof partDescriptions;
export const parts = Object.keys(partDescriptions) as [Part, ...Part[]];

/** Each part's CSS selectors, tried in order: the first that matches anything wins. */
export type Selectors = Partial<Record<Part, string[]>>;

const list = z
  .union([z.string(), z.array(z.string())], "must be a string or a list of strings")
  .transform((value) => [value].flat().filter((entry) => entry.trim() !== ""));

const pattern = z.string().refine((source) => {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}, "is not a regular expression");

const between = (min: number, max: number, unit: string) => {
  const message = `must be a number from ${min} to ${max} (${unit})`;
  return z.number(message).min(min, message).max(max, message);
};

export const timeoutsSchema = z.object({
  browser_launch: between(5, 120, "seconds").default(30),
  page_load: between(5, 120, "seconds").default(30),
  response_wait: between(10, 600, "seconds").default(120),
  working_wait: between(10, 86_400, "seconds").default(3600),
  background_idle: between(1, 86_400, "seconds").default(30),
  app_idle: between(1, 604_800, "seconds").default(1800),
  file_upload: between(1, 600, "seconds").default(30),
  response_stability_ms: between(0, 600_000, "milliseconds").default(2000),
});

const toolSchema = z.strictObject({
  control: list.describe("The switch or menu entry that turns the tool on"),
  menu: list.default([]).describe("A control that has to be pressed before `control` shows"),
  active: list.default([]).describe("Shows only while the tool is on. Without it, `control` must be marked as pressed"),
  label: pattern.optional().describe("`control` and `active` count only if their text matches, ignoring case"),
});
export type ToolConfig = z.infer<typeof toolSchema>;

export const logLevels = ["info", "debug", "trace"] as const;
export type LogLevel = (typeof logLevels)[number];

/** The address of an app's debugger, given as a port, `HOST:PORT` or a URL, if that is on this machine. */
export function debuggingUrl(address: string): URL | undefined {
  const text = address.trim().replace(/^(?=\d+$)/, "127.0.0.1:");
  const url = URL.parse(`http://${text.replace(/^(http|ws):\/\//, "")}`);
  return url?.port && /^(127(\.\d+){3}|localhost|\[::1\])$/.test(url.hostname) ? url : undefined;
}

const word = z.string().regex(/^[^\0]*$/, "must not hold a NUL character");

const appSchema = z.strictObject({
  command: z
    .array(word, 'must be a list, such as ["/usr/bin/notes", "--new-window"]')
    .refine(([program]) => Boolean(program?.trim()), "must begin with a program")
    .optional()
    .describe("The program and its arguments. No shell reads them"),
  cwd: word
    .regex(/^(\/|[A-Za-z]:[\\/]|\\\\)/, "must be an absolute path")
    .optional()
    .describe("The folder that the command runs in; by default the user's home"),
  env: z.record(word, word).optional().describe("Variables that are added to the command's environment"),
  debugging: z
    .enum(["pipe", "port"])
    .optional()
    .describe("By default a pipe, or a loopback port for a command that runs on Node, which can't pass a pipe on"),
  address: z
    .string()
    .refine(debuggingUrl, "must be a port on this machine, such as 127.0.0.1:9222")
    .optional()
    .describe("In place of a command: the loopback debugging address of an app that is running"),
  window_url: pattern.optional().describe("Matches the address of the window to use; by default the largest"),
});
export type AppConfig = z.infer<typeof appSchema>;

export const hostSchema = z.enum(["embedded", "browser", "app"]);
export type HostName = z.infer<typeof hostSchema>;

export const configSchema = z.object({
  schema_version: z.string().default("1.0.0").describe("The config format, `1.x.x`"),
  extends: z.string().optional().describe("A preset to start from; keys given here win"),
  ai_target: z.string().optional().describe("The site's name. The file's name is what names the target"),
  label: z.string().optional().describe("The name that the window shows"),
  base_url: z
    .url({ protocol: /^(https?|builtin)$/, error: "must be an http or https address" })
    .describe("Where a new conversation starts. A desktop app needs none"),
  selectors: z.partialRecord(z.enum(parts), list).default({}).describe("The parts of the page"),
  timeouts: timeoutsSchema.prefault({}).describe("Seconds, except for `response_stability_ms`"),
  log_level: z.enum(logLevels).default("info").describe("Message text is logged only at `trace`"),
  host: hostSchema
    .default("embedded")
    .describe("`embedded`, `browser` for the installed Chrome or Chromium, or `app` for a desktop app"),
  app: appSchema.optional().describe("With `host: app`: the `command` to start or the `address` to attach to"),
  throwaway: z.boolean().optional().describe("Open with an empty profile, which is deleted when the pane closes"),
  completion: z
    .enum(["signals", "stability"])
    .default("signals")
    .describe("`stability` ends a reply by the spinner and a quiet window alone"),
  history: z.boolean().default(true).describe("`false` stores nothing for this target"),
  fallbacks: z
    .boolean()
    .default(true)
    .describe("`false` gives E004 when a selector breaks, instead of finding the part by meaning"),
  learning: z.boolean().default(false).describe("Set by `add` until the first exchange has supplied the selectors"),
  send_with: z.enum(["button", "enter"]).default("button").describe("`enter` is for a site that has no Send button"),
  in_frame: z
    .boolean()
    .optional()
    .describe("The chat is in a frame, so nothing in the page around it is taken for the composer. `add` sets it"),
  literal_attribute: z
    .string()
    .regex(/^[a-z][\w-]*$/i, "must be an attribute's name")
    .optional()
    .describe("For a composer that escapes Markdown on sending: the attribute of a `span` whose text it leaves alone"),
  allow_page_script: z
    .boolean()
    .default(false)
    .describe("Lets a connection in `trusted` mode run its own script in this target's pages"),
  min_interval_ms: between(0, 3_600_000, "milliseconds")
    .default(0)
    .describe("Least time between automated prompts or page loads"),
  max_prompt_chars: between(100, 2_000_000, "characters")
    .default(60_000)
    .describe("Where files would make a prompt longer than this, `ask -f` attaches them as one file instead"),
  groups: list.default([]).describe("Names that `-t` can use for this target and others together"),
  max_parallel: z
    .int("must be a whole number from 1 to 10")
    .min(1, "must be at least 1")
    .max(10, "must be at most 10")
    .default(3)
    .describe("How many background panes may work at once, for sessions, detached rounds, batches and syncs"),
  conversation_url: pattern.optional().describe("Matches a conversation's URL; its first group is the site's id"),
  provisional_url: pattern
    .optional()
    .describe("Matches the URL that a new conversation has until it gets its own. It is never returned or stored"),
  temporary_url: pattern.optional().describe("Matches the URL of a temporary chat, which is never stored"),
  login_url: pattern.optional().describe("Matches the URL of a sign-in page"),
  human_check_url: pattern.optional().describe("Matches the URL of a human check"),
  error_text: pattern.optional().describe("An `error_indicator` counts only if its text matches, ignoring case"),
  message_id: list.default([]).describe("Attributes that hold a turn's stable id: on it, in it or on an ancestor"),
  model_attribute: list
    .default(["data-model", "data-model-name", "data-model-id", "data-message-model"])
    .describe("Attributes that name the model of a reply: on its turn or in it"),
  tools: z
    .record(z.string(), toolSchema)
    .default({})
    .describe("What `ask --tool NAME` can switch on. Each has a `control`, and may have `menu`, `active` and `label`"),
  heading_shift: z
    .int()
    .min(0)
    .max(5)
    .default(0)
    .describe("How many levels lower than written the site shows headings, in the first `message_body`'s layout"),
  hosts: list.default([]).describe("Other hosts that belong to the site or its sign-in; `*.` covers subdomains"),
});

/** The `base_url` of a desktop app whose config has none. Once it is open, its window's address takes this one's place. */
export const noStartPage = "about:blank";

/** A desktop app's pages may be files, or have a scheme of the app's own. */
export const appConfigSchema = configSchema.extend({
  base_url: z
    .url({ protocol: /^(?!javascript$|data$)/, error: "must be the address of one of the app's pages" })
    .default(noStartPage),
});

/** A target's config with its preset, defaults and the caller's environment applied. */
export type TargetConfig = z.infer<typeof configSchema> & { name: string };

/** What the page script needs to know of a config. */
export type PageConfig = Pick<TargetConfig, "selectors" | "message_id" | "heading_shift" | "error_text"> &
  Partial<Pick<TargetConfig, "fallbacks" | "learning">> & {
    memory?: { traits: Selectors; selectors: Selectors; added?: boolean };
  };
