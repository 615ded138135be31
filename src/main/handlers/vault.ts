import { BridgeError } from "../../shared/errors";
import type { vaultMethods } from "../../shared/methods/vault";
import type { Call, Handlers } from "../rpc/handler";
import type { Vault } from "../vault/vault";
import type { Credential } from "../vault/vault-file";

type WithEnv = Pick<Call, "env">;

const passwordOf = (given: string | undefined, { env }: WithEnv) =>
  given ?? (env.AI_CLI_BRIDGE_VAULT_PASSWORD || undefined);

/** A password that the caller gives is checked even if the vault is unlocked, so that a wrong one never seems to work. */
async function opened(vault: Vault, given: string | undefined, call: WithEnv): Promise<Vault> {
  const password = passwordOf(given, call);
  if (password !== undefined) await vault.unlock(password);
  return vault;
}

/** The credentials that a call is about to type. It throws if the vault is locked or lacks one. */
export async function credentialsFor(vault: Vault, names: string[], call: WithEnv): Promise<Credential[]> {
  if (names.length > 0) await opened(vault, undefined, call);
  return names.map((name) => vault.credential(name));
}

export function vaultHandlers(vault: Vault): Handlers<keyof typeof vaultMethods> {
  const status = () => ({ state: vault.state });
  const required = (given: string | undefined, call: Call) => {
    const password = passwordOf(given, call);
    if (password !== undefined) return password;
    throw new BridgeError("E014", "A master password is needed. Use a terminal, or set AI_CLI_BRIDGE_VAULT_PASSWORD.");
  };
  return {
    "vault.status": status,
    "vault.init": ({ password }, call) => vault.init(required(password, call)).then(status),
    "vault.unlock": ({ password }, call) => vault.unlock(required(password, call)).then(status),
    "vault.lock": () => {
      vault.lock();
      return status();
    },
    "vault.list": async ({ password }, call) => (await opened(vault, password, call)).list(),
    "vault.add": async ({ password, ...credential }, call) => (await opened(vault, password, call)).add(credential),
    "vault.delete": async ({ password, name }, call) => {
      (await opened(vault, password, call)).delete(name);
      return {};
    },
  };
}
