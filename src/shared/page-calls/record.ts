import { z } from "zod";
import { locatorSchema } from "../methods/observe";
import { takes } from "./page-call";

const element = locatorSchema;

const deedSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("click"), element }),
  /** All that a field holds after an edit. A password's text never leaves the page. */
  z.object({ kind: z.literal("type"), element, field: z.number(), text: z.string().optional() }),
  z.object({ kind: z.literal("press"), key: z.string(), element: element.optional() }),
  z.object({ kind: z.literal("select"), element, options: z.array(z.string()) }),
  z.object({ kind: z.literal("attach"), names: z.array(z.string()) }),
  z.object({ kind: z.literal("ask"), prompt: z.string() }),
  /** The latest `ask` did not go after all. */
  z.object({ kind: z.literal("unsent") }),
  z.object({ kind: z.literal("new") }),
]);
/** One thing that the person did. */
export type RecordedAction = z.infer<typeof deedSchema>;

export const recordCalls = {
  /** `entered` says that this document was asked for by its address or from the history, not by the page before. */
  startRecording: takes().returns(z.object({ url: z.string(), entered: z.boolean() })),
  /** Resolves once the person has done something, or the recording has ended. */
  nextActions: takes().returns(z.object({ actions: z.array(deedSchema), ended: z.boolean() })),
  stopRecording: takes().returns(z.void()),
};
