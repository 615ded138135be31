import { z } from "zod";
import { commandRisks } from "./apps";
import { empty, failureSchema, labelParam, method } from "./method";
import { paneStateSchema } from "./panes";
import { verifiedSchema } from "./verify";

const targetInfoSchema = z.object({
  name: z.string(),
  label: z.string(),
  /** `preset` has no config file of its own; `config` has one. */
  source: z.enum(["preset", "config"]),
  extends: z.string().optional(),
  base_url: z.string().optional(),
  /** For a desktop app: its command or debugging address, and whether it is known to have a composer. */
  app: z.object({ runs: z.string(), chat: z.boolean() }).optional(),
  state: z.union([paneStateSchema, z.literal("closed")]),
  /** The latest `verify`, if there has been one. */
  verified: verifiedSchema.optional(),
  /** Why its config doesn't load. */
  error: failureSchema.optional(),
});
export type TargetInfo = z.infer<typeof targetInfoSchema>;

const targetParams = z.strictObject({ target: z.string() });
const json = z.record(z.string(), z.unknown());

export const targetMethods = {
  targets: method({
    summary: "List the presets and the configured targets",
    effect: "read",
    params: empty,
    result: z.array(targetInfoSchema),
  }),
  init: method({
    summary: "Create a target's config and profile folder, unless they exist",
    effect: "act",
    params: targetParams.extend({
      extends: z.string().optional().describe("A preset, for a second account on its site"),
      copy: z.string().optional().describe("Any target, whose settings a second account on its site starts with"),
      label: labelParam,
    }),
    result: z.object({
      name: z.string(),
      config_path: z.string(),
      profile_path: z.string(),
      created: z.boolean(),
      needs_editing: z.boolean(),
    }),
    risks: () => [{ kind: "config" }],
  }),
  "config.get": method({
    summary: "Return a target's own config file, and its values with the preset and defaults applied",
    effect: "read",
    params: targetParams,
    result: z.object({ path: z.string(), own: json, effective: json.optional(), error: failureSchema.optional() }),
  }),
  "config.set": method({
    summary: "Replace a target's config file. An invalid one is refused, with `details.problems` as `{key, message}`",
    effect: "act",
    params: targetParams.extend({ config: json }),
    result: z.object({ path: z.string() }),
    risks: ({ config }) => [{ kind: "config" }, ...commandRisks(config.app)],
  }),
  sign_out: method({
    summary: "Close a target's pane and delete its cookies and site data",
    effect: "act",
    params: targetParams,
    result: empty,
    risks: () => [{ kind: "delete" }],
  }),
  remove: method({
    summary: "Delete a target's config, profile, learned data, logs and screenshots. Its archived conversations stay",
    effect: "act",
    params: targetParams,
    result: empty,
    risks: () => [{ kind: "delete" }, { kind: "config" }],
  }),
};
