import { z } from "zod";
import { parts, type Part } from "../config";
import { takes } from "./page-call";

const selectors = z.partialRecord(z.enum(parts), z.array(z.string().max(2000)).max(20));
const candidate = z.object({ selector: z.string(), score: z.number() });
export type Candidate = z.infer<typeof candidate>;

export const guessesSchema = z.object({
  /** The score of each part that is in use by fallback. */
  scores: z.partialRecord(z.enum(parts), z.number()),
  /** The best candidates for each part that was searched for in vain. */
  candidates: z.partialRecord(z.enum(parts), z.array(candidate)),
  /** The page shows a conversation whose replies no selector matches. */
  turnsMissed: z.boolean().optional(),
  /** No selector matches a turn, yet rows of text stand above the composer. They may be just a greeting. */
  mayHaveTurns: z.boolean().optional(),
});
export type Guesses = z.infer<typeof guessesSchema>;

export const memorySchema = z.object({
  /** What the composer and Send were like while their selectors worked. */
  traits: z.partialRecord(z.enum(parts), z.array(z.string().max(500)).max(60)),
  /** Selectors that an exchange has proved, other than the config's. */
  selectors,
  /** The site came from `add`, so exchanges go on completing its config. */
  added: z.boolean().optional(),
});
export type Memory = z.infer<typeof memorySchema>;

const skeletonNode = z.object({
  depth: z.number(),
  /** An element's name, `#text` or `#shadow-root`. */
  tag: z.string(),
  attributes: z.record(z.string(), z.string()).optional(),
  hidden: z.boolean().optional(),
});
export type SkeletonNode = z.infer<typeof skeletonNode>;

export const meaningCalls = {
  /** Searches for Send by meaning, and returns whether it was found. */
  seekSend: takes<{ enterFailed: boolean }>().returns(z.boolean()),
  /**
   * Searches for a reply that no selector has matched. `unclear` means that something has appeared since Send, and
   * that it can't be taken for the reply.
   */
  seekReply: takes<{ prompt: string; patienceMs: number }>().returns(z.enum(["found", "unclear", "nothing"])),
  /** Ends an exchange. `found` holds the selectors in use by fallback, and `proved` further ones for an added site. */
  lessons: takes<{ complete: boolean }>().returns(
    z.object({ found: selectors, proved: selectors, memory: memorySchema, alertsAreTurns: z.boolean() }),
  ),
  /** Searches for whatever is missing, and reports on each part. */
  examine: takes<Part[]>().returns(
    z.object({
      matches: z.partialRecord(z.enum(parts), z.number()),
      found: selectors,
      guesses: guessesSchema,
      hasPrompts: z.boolean(),
      hasDraft: z.boolean(),
    }),
  ),
  outline: takes().returns(z.string()),
  /** The structure of one element, or of the whole page. Its attributes may hold personal text. */
  skeleton: takes<number | undefined>().returns(z.array(skeletonNode)),
  /** Asks the site for this address as the page would. Returns why that failed, if it did. */
  reach: takes<string>().returns(z.string().optional()),
  showsText: takes<string>().returns(z.boolean()),
  /** Resolves when the person saves, or with nothing when they cancel. */
  teach: takes().returns(selectors.optional()),
  stopTeaching: takes().returns(z.void()),
};
