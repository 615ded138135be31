import { z } from "zod";
import { isWebAddress } from "../web-address";
import { method, pathParam } from "./method";

const fix = z.record(z.string(), z.unknown());

const changeSchema = z.object({
  /** Such as `selectors.send_button`. */
  key: z.string(),
  from: z.unknown().optional(),
  to: z.unknown().optional(),
  /** It is an address or a permission, so it needs a yes of its own. */
  access: z.boolean(),
});
export type ConfigChange = z.infer<typeof changeSchema>;

const changed = z.object({ target: z.string(), config_path: z.string(), changes: z.array(changeSchema) });

export const presetMethods = {
  "presets.export": method({
    summary: "Return a target's repairs as a fix that can be shared, without personal text or permissions",
    effect: "read",
    params: z.strictObject({ target: z.string() }),
    result: z.object({ fix, left_out: z.array(z.string()) }),
  }),
  "presets.preview": method({
    summary: "Read a fix from a file or an address, check it, and return it with what it would change",
    effect: "read",
    params: z.strictObject({
      source: z.union([pathParam, z.string().refine(isWebAddress)], "must be an absolute path or a web address"),
      target: z.string().optional().describe("Without it, the target that the fix names"),
    }),
    result: changed.extend({ fix }),
    risks: ({ source }) => [
      isWebAddress(source) ? { kind: "navigate", url: source } : { kind: "read_file", path: source },
    ],
  }),
  "presets.install": method({
    summary: "Write a fix into a target's config. It is refused if it changes an address or a permission unasked",
    effect: "act",
    params: z.strictObject({
      target: z.string(),
      allow: z.array(z.string()).default([]).describe("The keys of the addresses and permissions that it may change"),
      fix,
    }),
    result: changed,
    risks: () => [{ kind: "config" }],
  }),
  "presets.undo": method({
    summary: "Take back the latest fix that was installed for a target",
    effect: "act",
    params: z.strictObject({ target: z.string() }),
    result: changed,
    risks: () => [{ kind: "config" }],
  }),
};
