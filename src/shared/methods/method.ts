import { z } from "zod";
import { errorCodes, type ErrorCode } from "../errors";

/** Something that a call does beyond chatting and reading, which a safety mode may ask the person about. */
export type Risk =
  | { kind: "read_file" | "write_file"; path: string }
  /** Using a target's pane, which is a risk only if that has left its own site. */
  | { kind: "pane"; target: string }
  | { kind: "navigate"; url: string; target?: string }
  | { kind: "credential"; name: string }
  /** Reading or changing the vault itself, which safe mode refuses. */
  | { kind: "vault" }
  /** Setting what a desktop app's target runs or attaches to. It is asked about each time. */
  | { kind: "command"; command: string }
  | { kind: "delete" | "config" | "act" | "script" };

export interface Method<Params extends z.ZodType = z.ZodType, Result extends z.ZodType = z.ZodType> {
  summary: string;
  /** `act` changes a page, a file, the archive or the app; a dry run blocks it. */
  effect: "read" | "act";
  params: Params;
  result: Result;
  /** In a dry run the handler still runs, so that the calls it makes join the plan. It must change nothing itself. */
  plans?: boolean;
  risks?(params: z.output<Params>): Risk[];
}

export function method<Params extends z.ZodType, Result extends z.ZodType>(definition: Method<Params, Result>) {
  return definition;
}

export const empty = z.strictObject({});

export const targetParam = z.string().optional().describe("The target; without it, the current one");

export const labelParam = z.string().trim().min(1).optional().describe("The name that the window shows");

export const sessionName = z
  .string()
  .trim()
  .min(1)
  .max(80)
  .refine((name) => !/\p{Cc}/u.test(name), "must be on one line, with no control characters")
  .normalize();

/** Paths are absolute, because the app's working folder is not the caller's. */
export const pathParam = z.string().regex(/^(\/|[A-Za-z]:[\\/]|\\\\)/, "must be an absolute path");

export const failureSchema = z.object({
  code: z.enum(Object.keys(errorCodes) as [ErrorCode, ...ErrorCode[]]),
  message: z.string(),
  details: z.record(z.string(), z.unknown()).optional(),
});

export const encodingParam = z
  .string()
  .optional()
  .describe("The encoding of a file that is not UTF-8, such as windows-1251; without it, it is guessed");
