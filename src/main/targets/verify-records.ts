import { z } from "zod";
import type { HomePaths } from "../../node/paths";
import { parts } from "../../shared/config";
import { verifiedSchema } from "../../shared/methods/verify";
import { TargetRecords } from "./target-records";

const recordSchema = z.object({
  /** A record is about one site, and a target can be pointed at another. */
  base_url: z.string(),
  verified: verifiedSchema,
  fixes: z.partialRecord(z.enum(parts), z.array(z.string())),
});

/** Each target's latest `verify`. */
export const verifyRecords = (paths: HomePaths) => new TargetRecords(paths, "verified", recordSchema);
