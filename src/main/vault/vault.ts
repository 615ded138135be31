import { join } from "node:path";
import { Emitter } from "../../node/emitter";
import type { HomePaths } from "../../node/paths";
import { BridgeError } from "../../shared/errors";
import type { CredentialInfo, VaultState } from "../../shared/methods/vault";
import { shortestSecret } from "./redaction";
import { deriveKey, VaultFile, type Credential, type VaultKey } from "./vault-file";

const idleMs = 15 * 60_000;
const longestSecret = 10_000;

const infoOf = ({ name, origin, saved_at }: Credential): CredentialInfo => ({ name, origin, saved_at });

function originOf(address: string): string {
  const url = URL.parse(address.trim());
  if (url && /^https?:$/.test(url.protocol) && !url.host.includes("*")) return url.origin;
  throw new BridgeError("bad_address", "The origin must be one site's address, such as https://example.com.");
}

function checkSecret(secret: string): void {
  if (/[\r\n]/.test(secret)) throw new BridgeError("E014", "The secret has several lines. Give one line.");
  if (secret.length > longestSecret)
    throw new BridgeError("E014", `The secret is over ${longestSecret} characters. Check what was given.`);
  if (secret.trim().length < shortestSecret)
    throw new BridgeError(
      "E014",
      `The secret needs at least ${shortestSecret} characters, since a shorter one can't be blanked out of other text.`,
    );
}

/** The secrets that flows type. Only the key stays in memory, and only while the vault is unlocked. */
export class Vault {
  readonly changed = new Emitter<void>();
  private readonly file: VaultFile;
  private unlocked?: { key: VaultKey; until: number; timer: NodeJS.Timeout };

  constructor(paths: Pick<HomePaths, "data">) {
    this.file = new VaultFile(join(paths.data, "vault.json"));
  }

  get state(): VaultState {
    return !this.file.exists ? "none" : this.key ? "unlocked" : "locked";
  }

  async init(password: string): Promise<void> {
    const key = await deriveKey(password);
    if (this.file.exists)
      throw new BridgeError("E014", `There is a vault already. To start afresh, delete ${this.file.path}.`);
    this.file.write(key, []);
    this.keep(key);
    this.changed.emit();
  }

  async unlock(password: string): Promise<void> {
    this.requireFile();
    const key = await deriveKey(password, this.file.salt);
    if (!this.file.read(key))
      throw new BridgeError(
        "wrong_password",
        "The master password is wrong, or the vault's file was altered. Try again.",
      );
    this.keep(key);
    this.changed.emit();
  }

  lock(): void {
    if (!this.unlocked) return;
    clearTimeout(this.unlocked.timer);
    this.unlocked.key.key.fill(0);
    this.unlocked = undefined;
    this.changed.emit();
  }

  list(): CredentialInfo[] {
    return this.open().credentials.map(infoOf);
  }

  add(given: { name: string; origin: string; secret: string; replace?: boolean }): CredentialInfo {
    const { name, secret } = given;
    const origin = originOf(given.origin);
    checkSecret(secret);
    const { key, credentials } = this.open();
    const others = credentials.filter((other) => other.name !== name);
    if (others.length < credentials.length && !given.replace)
      throw new BridgeError("name_taken", `There is a credential "${name}" already. Use another name, or --force.`);
    const credential = { name, origin, secret, saved_at: new Date().toISOString() };
    this.write(key, [...others, credential]);
    return infoOf(credential);
  }

  delete(name: string): void {
    this.credential(name);
    const { key, credentials } = this.open();
    const others = credentials.filter((other) => other.name !== name);
    this.write(key, others);
  }

  credential(name: string): Credential {
    const found = this.open().credentials.find((credential) => credential.name === name);
    if (found) return found;
    throw new BridgeError(
      "no_credential",
      `The vault has no credential "${name}". Add it with \`ai-cli-bridge vault add\`.`,
    );
  }

  /** Timers stand still while the computer sleeps, so the time is checked too. */
  private get key(): VaultKey | undefined {
    if (this.unlocked && Date.now() >= this.unlocked.until) this.lock();
    return this.unlocked?.key;
  }

  private keep(key: VaultKey): void {
    clearTimeout(this.unlocked?.timer);
    this.unlocked = { key, until: Date.now() + idleMs, timer: setTimeout(() => this.lock(), idleMs).unref() };
  }

  private requireFile(): void {
    if (!this.file.exists)
      throw new BridgeError("no_credential", "There is no vault yet. Create it with `ai-cli-bridge vault init`.");
  }

  private open(): { key: VaultKey; credentials: Credential[] } {
    this.requireFile();
    const { key } = this;
    const credentials = key && this.file.read(key);
    if (!key || !credentials) {
      this.lock();
      throw new BridgeError(
        "vault_locked",
        "The vault is locked. Unlock it in the window or with `ai-cli-bridge vault unlock`, or set AI_CLI_BRIDGE_VAULT_PASSWORD.",
      );
    }
    this.keep(key);
    return { key, credentials };
  }

  private write(key: VaultKey, credentials: Credential[]): void {
    const sorted = credentials.toSorted((a, b) => a.name.localeCompare(b.name));
    this.file.write(key, sorted);
    this.changed.emit();
  }
}
