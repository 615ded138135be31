import { BridgeError, toBridgeError } from "../../shared/errors";
import type { vaultMethods } from "../../shared/methods/vault";
import type { Script } from "../jobs/flows/read-scripts";
import { connectionState } from "../policy/connection";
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

/** Fails flows before their first step if the vault would fail them midway. Safe mode must not learn what it holds. */
export async function checkCredentials(vault: Vault, scripts: Script[], call: Call): Promise<void> {
  const uses = scripts.flatMap(({ file, credentials = [] }) =>
    [...credentials].map(([name, line]) => ({ file, name, line })),
  );
  if (uses.length === 0 || connectionState(call.connection).mode === "safe") return;
  await opened(vault, undefined, call);
  for (const { file, name, line } of uses) {
    try {
      vault.credential(name);
    } catch (thrown) {
      const { reason, code, message } = toBridgeError(thrown);
      throw new BridgeError(reason ?? code, `${file}, line ${line}: ${message}`);
    }
  }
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
