import { z } from "zod";
import { blockSchema } from "../content-schemas";
import { takes } from "./page-call";

const ref = z.number();

export const readingCalls = {
  /** A turn's text with its editors scrolled through, or null if the turn has gone. */
  wholeText: takes<number>().returns(blockSchema.nullable()),
  /** An image as a data URL, if the page itself can fetch it or, with `draw`, copy its pixels. */
  imageData: takes<{ ref: number; draw: boolean }>().returns(z.string().nullable()),
  /** Waits while an image is downloading. Resolves to whether the page has all of it. */
  imageLoaded: takes<number>().returns(z.boolean()),
  /** Asked of a frame: whether it shows work in progress, and the frames in it. */
  frameProgress: takes().returns(z.object({ working: z.boolean(), frames: z.array(ref) })),
  /** Asked of a frame: its text as Markdown, and the frames in it. */
  frameText: takes().returns(z.object({ text: z.string(), frames: z.array(ref) })),
  /** Where an artifact's contents are. `holder` is absent while its panel is not known to be the open one. */
  findCanvas: takes<number>().returns(
    z.object({
      holder: ref.optional(),
      opener: ref.optional(),
      open: z.boolean(),
      previous: ref.optional(),
      close: ref.optional(),
      busy: z.boolean(),
    }),
  ),
  /** Notes the panel and the scroll positions as they are before a card is clicked. */
  beforeOpening: takes<number>().returns(z.null()),
  /** The panel, once it has settled on contents other than those noted. */
  awaitPanel: takes<number>().returns(ref.nullable()),
  awaitPanelClosed: takes().returns(z.boolean()),
  afterClosing: takes().returns(z.null()),
  canvasContents: takes<{ ref: number; scroll: boolean }>().returns(
    z.object({ block: blockSchema, frame: ref.optional() }).nullable(),
  ),
  /** Asked of a frame: its document, or the frame that it only wraps. Null while it is blank or failed to load. */
  frameContents: takes().returns(z.object({ html: z.string(), file: z.string(), frame: ref.optional() }).nullable()),
};
