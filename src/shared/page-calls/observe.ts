import { z } from "zod";
import { elementSchema, type Locator } from "../methods/observe";
import { takes } from "./page-call";

const point = z.object({ x: z.number(), y: z.number() });
export type Point = z.infer<typeof point>;
const box = point.extend({ width: z.number(), height: z.number() });
export type Box = z.infer<typeof box>;

/** Why the page can't do it, worded to follow the element's name: "is disabled". */
const obstacle = z.object({ obstacle: z.string() });
export type Obstacle = z.infer<typeof obstacle>;

/** A line of a snapshot. An element may own several runs of text, which `run` tells apart. */
const node = elementSchema.extend({ depth: z.number(), run: z.number().optional() });
export type SnapshotNode = z.infer<typeof node>;

/** `score` weighs the hints that fit, `whole` counts those that fit to the letter, and `partial` says one didn't. */
const match = z.object({ element: elementSchema, score: z.number(), whole: z.number(), partial: z.boolean() });
export type Match = z.infer<typeof match>;

const grid = z.object({ columns: z.array(z.string()), rows: z.array(z.array(z.string())) });
export type Grid = z.infer<typeof grid>;

export interface Mark extends Box {
  /** Without one, the box is blacked out. */
  number?: number;
}

/** Refs here are the public ones: the document's key, then the element's number. */
export const observeCalls = {
  surveyDocument: takes().returns(
    z.object({ key: z.string().optional(), frames: z.array(z.number()), url: z.string(), title: z.string() }),
  ),
  /** Gives the document this key unless it has one, and returns the one that it has. */
  keyDocument: takes<string>().returns(z.string()),
  snapshotNodes: takes<{ root?: string; interactive: boolean }>().returns(
    z.object({ nodes: z.array(node), truncated: z.boolean() }),
  ),
  locate: takes<Locator>().returns(z.union([z.array(match), obstacle])),
  /** What the locator might have meant, the likeliest first. */
  nearMisses: takes<Locator>().returns(z.array(match)),
  withoutSecrets: takes<string[]>().returns(z.array(z.string())),

  /** Where a click reaches the element. For a frame, `inner` is the point inside it. */
  aimAt: takes<{ ref: string; inner?: Point; reveal?: boolean }>().returns(z.union([point, obstacle])),
  /** With `caret`, the element must take text. `set` is a field such as a date, which takes it only whole. */
  focusOn: takes<{ ref: string; caret?: "all" | "end" }>().returns(z.union([z.enum(["keys", "set"]), obstacle])),
  /** Whether the focused editor took the text itself. */
  offerText: takes<{ ref: string; text: string }>().returns(z.boolean()),
  setValue: takes<{ ref: string; value: string }>().returns(obstacle.nullable()),
  /** Why the element may not have a credential of this origin. It is asked before the page is given the secret. */
  refusesCredential: takes<{ ref: string; origin: string }>().returns(z.string().nullable()),
  typeCredential: takes<{ ref: string; secret: string }>().returns(z.string().nullable()),
  /** False if the element is no native list. */
  chooseOptions: takes<{ ref: string; options: string[] }>().returns(z.union([z.boolean(), obstacle])),
  scrollPart: takes<{ ref?: string; to?: "top" | "bottom"; by?: number }>().returns(z.null()),
  nextPaint: takes().returns(z.null()),
  /** When the page last got a real key, click or turn of the wheel, or 0. */
  lastInputAt: takes().returns(z.number()),

  /** The controls, frames and readable passwords in view, and the size of the view. It is given the vault's to look for. */
  boxesInView: takes<string[] | undefined>().returns(
    z.object({
      width: z.number(),
      controls: z.array(z.object({ element: elementSchema, box })),
      secrets: z.array(box),
      frames: z.record(z.string(), box),
    }),
  ),
  /** Draws on a copy of a PNG, away from the document. */
  drawMarks: takes<{ png: string; width: number; marks: Mark[] }>().returns(z.string()),
  scrapeGrid: takes<{ refs: string[]; fields?: Record<string, string>; limit: number }>().returns(
    z.union([grid.extend({ language: z.string() }), obstacle]),
  ),
  /** Where a point of this frame element's document is in this one, or nothing if it is covered. */
  framePoint: takes<{ ref: number; point: Point }>().returns(z.object({ x: z.number(), y: z.number() }).optional()),
};
