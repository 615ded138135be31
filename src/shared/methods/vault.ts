import { z } from "zod";
import { empty, method, type Risk } from "./method";

export const credentialName = z
  .string()
  .max(64)
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u, "must be letters, digits, _, . and -")
  .normalize();

const credentialSchema = z.object({ name: z.string(), origin: z.string(), saved_at: z.iso.datetime() });
export type CredentialInfo = z.infer<typeof credentialSchema>;

const status = z.object({ state: z.enum(["none", "locked", "unlocked"]) });
export type VaultState = z.infer<typeof status>["state"];

const withPassword = z.strictObject({
  password: z.string().min(1).optional().describe("The master password; by default AI_CLI_BRIDGE_VAULT_PASSWORD"),
});
const risks = (): Risk[] => [{ kind: "vault" }];

/** No method returns a secret, and safe mode refuses them all. */
export const vaultMethods = {
  "vault.status": method({
    summary: "Say whether there is a vault, and whether it is locked",
    effect: "read",
    params: empty,
    result: status,
    risks,
  }),
  "vault.init": method({
    summary: "Create the vault under a master password",
    effect: "act",
    params: withPassword,
    result: status,
    risks,
  }),
  "vault.unlock": method({
    summary: "Unlock the vault until it has been idle for 15 minutes",
    effect: "act",
    params: withPassword,
    result: status,
    risks,
  }),
  "vault.lock": method({ summary: "Lock the vault", effect: "act", params: empty, result: status, risks }),
  "vault.list": method({
    summary: "List the credentials' names and origins",
    effect: "read",
    params: withPassword,
    result: z.array(credentialSchema),
    risks,
  }),
  "vault.add": method({
    summary: "Save a secret that flows may type into pages of one origin",
    effect: "act",
    params: withPassword.extend({
      name: credentialName,
      origin: z.string().describe("An address on the site; its scheme, host and port count"),
      secret: z.string(),
      replace: z.boolean().default(false).describe("Replace a credential of the same name"),
    }),
    result: credentialSchema,
    risks,
  }),
  "vault.delete": method({
    summary: "Delete a credential",
    effect: "act",
    params: withPassword.extend({ name: credentialName }),
    result: empty,
    risks,
  }),
};
