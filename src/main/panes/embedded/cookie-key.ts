import { existsSync, readFileSync } from "node:fs";
import type { SafeStorage } from "electron";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { BridgeError } from "../../../shared/errors";

const recordSchema = z.object({
  /** The Linux keyring that holds the key, as `--password-store` names it. */
  store: z.string().optional(),
  /** Something encrypted with the key. It is absent while there is no keyring, and Chromium's fixed key is in use. */
  sample: z.string().optional(),
});

type Keyring = Pick<
  SafeStorage,
  "isEncryptionAvailable" | "getSelectedStorageBackend" | "encryptString" | "decryptString"
>;

/**
 * Chromium silently drops the cookies that it can't decrypt, which signs the person out everywhere. That happens when
 * the keyring is locked, when a different environment makes it choose another, or when Electron has encryption off.
 * This records how a home's cookies are encrypted, so that no profile is opened without the key.
 */
export class CookieKey {
  private checked = false;

  constructor(
    private readonly file: string,
    private readonly encrypts: boolean,
    private readonly keyring: Keyring,
    private readonly platform = process.platform,
  ) {}

  /** The keyring to name to Chromium before it starts. */
  get store(): string | undefined {
    return this.encrypts ? this.read()?.store : undefined;
  }

  /** Throws unless the cookies can be read. */
  require(): void {
    if (this.checked) return;
    const record = this.read();
    if (record && !this.encrypts)
      throw this.refusal(
        "an installed package encrypted them, and this copy of the app can't read them. Use the package, or give this copy its own AI_CLI_BRIDGE_HOME",
      );
    if (record?.sample && !this.decrypts(record.sample))
      throw this.refusal(
        "their key is in the system's keyring, which is locked or out of reach. Unlock it, run `ai-cli-bridge quit`, and start the app from your desktop",
      );
    if (this.encrypts && !record?.sample)
      writeFileAtomic.sync(this.file, JSON.stringify(this.describe()), { mode: 0o600 });
    this.checked = true;
  }

  private describe(): z.infer<typeof recordSchema> {
    const { keyring } = this;
    const backend = this.platform === "linux" ? keyring.getSelectedStorageBackend() : undefined;
    if (backend === "basic_text" || !keyring.isEncryptionAvailable()) return {};
    return { store: backend?.replace("_", "-"), sample: keyring.encryptString("sample").toString("base64") };
  }

  private decrypts(sample: string): boolean {
    try {
      return this.keyring.decryptString(Buffer.from(sample, "base64")) === "sample";
    } catch {
      return false;
    }
  }

  /** A damaged record still says that the cookies are encrypted. */
  private read(): z.infer<typeof recordSchema> | undefined {
    if (!existsSync(this.file)) return undefined;
    try {
      return recordSchema.parse(JSON.parse(readFileSync(this.file, "utf8")));
    } catch {
      return {};
    }
  }

  private refusal(why: string): BridgeError {
    return new BridgeError(
      "E010",
      `The sign-ins can't be opened: ${why}. To give them up and sign in again instead, delete ${this.file}.`,
    );
  }
}
