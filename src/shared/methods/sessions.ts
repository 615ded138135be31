import { z } from "zod";
import { replySchema } from "./chat";
import { jobSchema } from "./jobs";
import { empty, method, sessionName } from "./method";

const sessionSchema = z.object({
  name: z.string(),
  /** What the person has called it in the window. Commands go on using its name. */
  title: z.string().optional(),
  targets: z.array(z.string()),
  created_at: z.iso.datetime(),
  used_at: z.iso.datetime(),
  /** Each target's conversation. It has no address before the first prompt, or on a site that gives none. */
  conversations: z.array(z.object({ target: z.string(), url: z.string().nullable() })),
});
const named = z.strictObject({ name: sessionName });

export const sessionMethods = {
  "sessions.list": method({
    summary: "List the sessions, the latest used first",
    effect: "read",
    params: empty,
    result: z.array(sessionSchema.extend({ round_count: z.number() })),
  }),
  "sessions.show": method({
    summary: "Return a session with each of its rounds",
    effect: "read",
    params: named,
    result: sessionSchema.extend({
      rounds: z.array(
        z.object({
          job_id: z.string(),
          state: jobSchema.shape.state,
          started_at: z.iso.datetime(),
          /** Null where no text is kept. */
          prompt: z.string().nullable(),
          replies: z.array(replySchema),
        }),
      ),
    }),
  }),
  "sessions.delete": method({
    summary: "Delete a session and its rounds. Its conversations stay on their sites and in the archive",
    effect: "act",
    params: named,
    result: z.object({ name: z.string() }),
    risks: () => [{ kind: "delete" }],
  }),
  "sessions.reset": method({
    summary: "Have a session's next prompt start a new conversation",
    effect: "act",
    params: named.extend({ targets: z.array(z.string()).default([]).describe("Without any, all of the session's") }),
    result: sessionSchema,
    risks: () => [],
  }),
};
