import { z } from "zod";
import type { PageConfig, Part, ToolConfig } from "../config";
import { roleSchema, turnContentSchema } from "../content-schemas";
import { guessesSchema } from "./meaning";
import { takes } from "./page-call";

const readingSchema = turnContentSchema.extend({ ref: z.number(), id: z.string().optional(), role: roleSchema });
/** One turn as the page shows it now. */
export type Reading = z.infer<typeof readingSchema>;

const noticeSchema = z.object({
  /**
   * `error` is a box in or by the turn, `retry` and `continue` are buttons, `stopped` is a label, and `question` is a
   * widget outside the turns that asks the person to choose.
   */
  kind: z.enum(["dialog", "toast", "error", "retry", "continue", "stopped", "question"]),
  words: z.string(),
  /** It is named or coloured as an error. */
  alarming: z.boolean().optional(),
});
/** Something that the site itself says, found by its structure and not by a selector of the config's. */
export type Notice = z.infer<typeof noticeSchema>;

const signalsSchema = z.object({
  url: z.string(),
  title: z.string(),
  /** How the URL last changed within the document. `link` is the person's doing, or the history's. */
  navigation: z.enum(["none", "link", "push", "replace"]),
  parsed: z.boolean(),
  composer: z.enum(["ready", "disabled", "missing"]),
  /** A screen with nothing to press covers the composer, as while an application starts. */
  splash: z.boolean().optional(),
  login: z.boolean(),
  humanCheck: z.boolean(),
  temporary: z.boolean(),
  spinner: z.boolean(),
  /** The ref of the last turn, when its done marker shows. */
  done: z.number().optional(),
  /** The words of each error banner. */
  errors: z.array(z.string()),
  /** What the site says outside its turns. A `dialog` is one that shuts the composer off. */
  notices: z.array(noticeSchema).optional(),
  /** What shows in and by the last turn, apart from its content. */
  lastTurn: z
    .object({
      ref: z.number(),
      notices: z.array(noticeSchema),
      working: z.boolean(),
      frames: z.array(z.number()),
      /** It waits for the person to prefer one of several answers, or to answer a question. */
      asks: z.enum(["preference", "question"]).optional(),
    })
    .optional(),
  /** How many times Stop has been pressed in this document. */
  stops: z.number(),
  /** Parts whose selectors the browser can't parse. */
  invalid: z.array(z.string()),
  guesses: guessesSchema.optional(),
});
export type Signals = z.infer<typeof signalsSchema>;

const reportSchema = z.object({
  signals: signalsSchema,
  /** The refs of the mounted turns, when they have changed. */
  order: z.array(z.number()).optional(),
  /** The turns that are new or have changed. One with `keep` holds only what is new; see `ReportDeltas`. */
  turns: z.array(readingSchema.extend({ keep: z.array(z.number()).optional() })),
  /** The latest `poke` that this report answers. */
  poke: z.number(),
});
export type Report = z.infer<typeof reportSchema>;

/** Ways to put text into an editor without a keyboard. Each editor accepts some and mangles or ignores others. */
export const fillWays = ["beforeinput", "write", "write_and_trim", "paste"] as const;
/** Ways to write text inside a span that the editor sends as it is: with its line ends as characters, or as `br`. */
export const literalWays = ["literal", "literal_breaks"] as const;
export type FillWay = (typeof fillWays | typeof literalWays)[number];

const control = z.object({ ref: z.number(), text: z.string(), enabled: z.boolean() });
const choice = z.object({
  ref: z.number(),
  names: z.array(z.string()),
  native: z.boolean(),
  selected: z.boolean(),
  enabled: z.boolean(),
});
/** A model picker or one of its entries. `native` is a `select` or an `option`, which a click can't work. */
export type Choice = z.infer<typeof choice>;
const menuEntry = choice.extend({
  /** `submenu` leads to more options, and `efforts` to the effort levels. A `slider` sets the level by itself. */
  kind: z.enum(["option", "submenu", "efforts", "level", "slider", "other"]),
  position: z.string().optional(),
});
export type MenuEntry = z.infer<typeof menuEntry>;
export type PickerPart = Extract<Part, "model_picker" | "effort_picker">;
const nothing = z.void();

export const chatCalls = {
  configure: takes<PageConfig>().returns(nothing),
  /**
   * Resolves once something has changed, or after a poke. Main keeps one of these calls open. With `deltas`, turns may
   * come as changes to those reported since the last call without it. `afresh` is answered at once, with every turn.
   */
  nextReport: takes<"afresh" | "deltas" | undefined>().returns(reportSchema),
  /** Has the page looked at afresh, and a report sent even if nothing has changed. */
  poke: takes<number>().returns(nothing),
  /** Whether the page gets a frame within this many milliseconds. */
  paintsWithin: takes<number>().returns(z.boolean()),
  cost: takes().returns(z.object({ ms: z.number(), updates: z.number() })),
  /** Tells the page which turn is about to be the person's, or with nothing, that the exchange is over. */
  expectPrompt: takes<{ prompt: string; files: string[] } | undefined>().returns(nothing),

  /** The usable matches of a part, the best first. */
  find: takes<Part>().returns(z.array(control)),
  matchCount: takes<Part>().returns(z.number()),
  /** Where a click would land on the element, or nothing if it is covered. Fails if the element has gone. */
  clickPoint: takes<number>().returns(z.object({ x: z.number(), y: z.number() }).optional()),
  /** Whether any of these selectors has a match that shows. It needs no config, and starts no watching. */
  showsAny: takes<string[]>().returns(z.boolean()),
  clickDirectly: takes<number>().returns(nothing),
  reveal: takes<number>().returns(z.boolean()),

  composer: takes().returns(z.object({ text: z.string(), maxLength: z.number().optional() }).optional()),
  selectInComposer: takes<"all" | "end">().returns(nothing),
  /** Replaces the composer's text. Returns false if this way doesn't apply to the editor. */
  fillComposer: takes<{ text: string; way: FillWay; attribute?: string }>().returns(z.boolean()),
  attachments: takes().returns(
    z.object({
      busy: z.boolean(),
      chips: z.array(z.object({ ref: z.number(), text: z.string(), remove: z.number().optional() })),
    }),
  ),
  /** The input for a file of this name. `own` says that it is plainly the composer's. */
  fileInput: takes<string>().returns(z.object({ ref: z.number(), multiple: z.boolean(), own: z.boolean() }).optional()),
  /** What shows around the composer, and how many files this input holds. */
  uploadSigns: takes<number>().returns(
    z.object({ text: z.string(), alerts: z.array(z.string()), pictures: z.number(), held: z.number() }),
  ),
  clearFileInput: takes().returns(nothing),

  picker: takes<PickerPart>().returns(choice.optional()),
  /** What the picker's menu shows now, which is nothing while it is closed. */
  menuEntries: takes<PickerPart>().returns(z.array(menuEntry)),
  focusSlider: takes<number>().returns(nothing),
  /** Those of a tool's controls that show now. */
  toolControls: takes<ToolConfig>().returns(
    z.object({ control: choice.optional(), menu: z.number().optional(), active: z.number().optional() }),
  ),
  /** The model that a turn names, in one of these attributes or in its `model_label`. */
  modelOfTurn: takes<{ ref: number; attributes: string[] }>().returns(z.string().optional()),
  chooseOption: takes<number>().returns(nothing),

  /** `up` and `down` go as far as keeps a mounted turn in view. A number is a distance from the end. */
  scrollThread: takes<"up" | "down" | "stay" | number>().returns(
    z.object({ moved: z.boolean(), scrollable: z.boolean(), fromEnd: z.number(), blankAbove: z.boolean() }),
  ),
};
