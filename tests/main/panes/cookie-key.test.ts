import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { CookieKey } from "../../../src/main/panes/embedded/cookie-key";

let file;
beforeEach(() => void (file = join(mkdtempSync(join(tmpdir(), "bridge-")), "cookie-key.json")));
afterEach(() => rmSync(join(file, ".."), { recursive: true }));

const keyring = (backend, key?) => ({
  getSelectedStorageBackend: () => backend,
  isEncryptionAvailable: () => Boolean(key),
  encryptString: (text) => Buffer.from(`${key}:${text}`),
  decryptString(bytes) {
    if (!String(bytes).startsWith(`${key}:`)) throw new Error("Error while decrypting");
    return String(bytes).slice(key.length + 1);
  },
});
const packaged = (ring, platform = "linux") => new CookieKey(file, true, ring, platform);
const checkout = () => new CookieKey(file, false, keyring("basic_text"));

test.for([
  ["linux", "gnome_libsecret", "gnome-libsecret"],
  ["linux", "kwallet6", "kwallet6"],
  ["darwin", undefined, undefined],
  ["win32", undefined, undefined],
])("on %s with %s, no profile opens without the key that it was encrypted with", ([platform, backend, store]) => {
  packaged(keyring(backend, "key"), platform).require();
  expect(packaged(keyring("basic_text"), platform).store).toBe(store);
  for (const other of [keyring(backend), keyring(backend, "another key")])
    expect(() => packaged(other, platform).require()).toThrow("locked or out of reach");
  packaged(keyring(backend, "key"), platform).require();
});

test("a home that began with no keyring takes up the first that it meets", () => {
  packaged(keyring("basic_text")).require();
  expect(packaged(keyring("basic_text")).store).toBeUndefined();
  packaged(keyring("kwallet5", "key")).require();
  expect(packaged(keyring("basic_text")).store).toBe("kwallet5");
});

test("a copy that doesn't encrypt opens any home but an encrypted one", () => {
  checkout().require();
  checkout().require();
  packaged(keyring("basic_text")).require();
  expect(() => checkout().require()).toThrow(`delete ${file}`);
  writeFileSync(file, "{ damaged");
  expect(() => checkout().require()).toThrow("Use the package");
});
