import { createCipheriv, createDecipheriv, randomBytes, scrypt } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { writePrivateFile } from "../../node/write-file";
import { BridgeError } from "../../shared/errors";

const credentialSchema = z.object({ name: z.string(), origin: z.string(), saved_at: z.string(), secret: z.string() });
export type Credential = z.infer<typeof credentialSchema>;

const formatVersion = 1;
/** One guess at the master password costs 128 MB of memory. */
const cost = { N: 2 ** 17, r: 8, p: 1 };
const tagBytes = 16;

const bytes = z.base64().transform((text) => Buffer.from(text, "base64"));
const fileSchema = z.object({ version: z.literal(formatVersion), salt: bytes, iv: bytes, tag: bytes, data: bytes });

export interface VaultKey {
  salt: Buffer;
  key: Buffer;
}

export function deriveKey(password: string, salt: Buffer = randomBytes(16)): Promise<VaultKey> {
  return new Promise((resolve, reject) => {
    // Keyboards differ in whether they send "é" as one character or two.
    scrypt(password.normalize(), salt, 32, { ...cost, maxmem: 256 * cost.N * cost.r }, (error, key) =>
      error ? reject(error) : resolve({ salt, key }),
    );
  });
}

/** The credentials on disk, names and origins included, as one AES-256-GCM message. */
export class VaultFile {
  constructor(readonly path: string) {}

  get exists(): boolean {
    return existsSync(this.path);
  }

  get salt(): Buffer {
    return this.sealed().salt;
  }

  /** Returns nothing if the key is wrong or the file was altered, which GCM can't tell apart. */
  read({ key }: VaultKey): Credential[] | undefined {
    const { iv, tag, data } = this.sealed();
    try {
      const decipher = createDecipheriv("aes-256-gcm", key, iv, { authTagLength: tagBytes }).setAuthTag(tag);
      const text = Buffer.concat([decipher.update(data), decipher.final()]).toString();
      return z.array(credentialSchema).parse(JSON.parse(text));
    } catch {
      return undefined;
    }
  }

  write({ key, salt }: VaultKey, credentials: Credential[]): void {
    const iv = randomBytes(12);
    const cipher = createCipheriv("aes-256-gcm", key, iv, { authTagLength: tagBytes });
    const data = Buffer.concat([cipher.update(JSON.stringify(credentials)), cipher.final()]);
    const parts = Object.entries({ salt, iv, tag: cipher.getAuthTag(), data });
    const encoded = Object.fromEntries(parts.map(([name, part]) => [name, part.toString("base64")]));
    writePrivateFile(this.path, `${JSON.stringify({ version: formatVersion, ...encoded }, null, 2)}\n`);
  }

  private sealed(): z.infer<typeof fileSchema> {
    const text = readFileSync(this.path, "utf8");
    let version: unknown;
    try {
      const json = JSON.parse(text) as { version?: unknown };
      ({ version } = json);
      return fileSchema.parse(json);
    } catch {
      if (typeof version === "number" && version > formatVersion)
        throw new BridgeError("E008", `${this.path} is from a newer release. Update the app.`);
      throw new BridgeError("E010", `${this.path} is damaged. Restore it from a copy, or delete it to start afresh.`);
    }
  }
}
