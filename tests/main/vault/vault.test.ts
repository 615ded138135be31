import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { noteTyped, redact } from "../../../src/main/vault/redaction";
import { Vault } from "../../../src/main/vault/vault";
import { BridgeError } from "../../../src/shared/errors";

const data = mkdtempSync(join(tmpdir(), "vault-"));
const path = join(data, "vault.json");
const vault = new Vault({ data });
const wiki = { name: "wiki", origin: "https://Wiki.example:443/sign-in?next=1", secret: " pâss wörd " };
const minutes = (count) => count * 60_000;
beforeAll(async () => {
  await vault.init("café au lait");
  vault.add(wiki);
});
afterEach(() => void vi.useRealTimers());
afterAll(() => rmSync(data, { recursive: true }));

test("the file is private and gives nothing away, and only the master password opens it", async () => {
  expect(statSync(path).mode & 0o777).toBe(0o600);
  const file = JSON.parse(readFileSync(path, "utf8"));
  expect(`${JSON.stringify(file)} ${Buffer.from(file.data, "base64").toString()}`).not.toMatch(/wiki|wörd/i);

  const again = new Vault({ data });
  expect(() => again.list()).toThrow("locked");
  await expect(again.unlock("cafe au lait")).rejects.toMatchObject({ code: "E013" });
  await again.unlock("café au lait".normalize("NFD"));
  expect(again.credential("wiki")).toMatchObject({ origin: "https://wiki.example", secret: wiki.secret });
  expect(again.list()).toEqual([{ name: "wiki", origin: "https://wiki.example", saved_at: expect.any(String) }]);
});

test.for([
  [{ origin: "wiki.example" }, "such as https://"],
  [{ origin: "https://*.example" }, "one site's address"],
  [{ origin: "file:///tmp/a.html" }, "one site's address"],
  [{ secret: "one\ntwo" }, "several lines"],
  [{ secret: "123" }, "at least 4"],
  [{ name: "wiki" }, "already"],
])("%j is refused, and the vault stays as it was", ([change, words]) => {
  const before = readFileSync(path, "utf8");
  expect(() => vault.add({ ...wiki, name: "other", ...change })).toThrow(words);
  expect(readFileSync(path, "utf8")).toBe(before);
});

test("a second init, an altered file and a newer one overwrite nothing", async () => {
  const good = readFileSync(path, "utf8");
  await expect(vault.init("other")).rejects.toThrow("already");
  const file = JSON.parse(good);
  const flipped = Buffer.from(file.data, "base64").map((byte, at) => (at === 12 ? byte ^ 1 : byte));
  for (const [text, code] of [
    [good.slice(0, 40), "E010"],
    [JSON.stringify({ ...file, version: 2 }), "E008"],
    [JSON.stringify({ ...file, data: Buffer.from(flipped).toString("base64") }), "E013"],
  ]) {
    writeFileSync(path, text);
    expect(() => vault.add({ ...wiki, name: "other" })).toThrow(expect.objectContaining({ code }));
    expect(readFileSync(path, "utf8")).toBe(text);
  }
  writeFileSync(path, good);
});

test("it locks after 15 idle minutes, also if the computer slept through them", async () => {
  await vault.unlock("café au lait");
  vi.useFakeTimers();
  for (const idle of [0, 14, 14]) {
    vi.advanceTimersByTime(minutes(idle));
    vault.credential("wiki");
  }
  const changed = vi.fn();
  vault.changed.on(changed);
  vi.advanceTimersByTime(minutes(15));
  expect(changed).toHaveBeenCalledOnce();
  expect(vault.state).toBe("locked");

  await vault.unlock("café au lait");
  vi.setSystemTime(Date.now() + minutes(16));
  expect(() => vault.credential("wiki")).toThrow("locked");
});

test("a typed secret is blanked however a page spells it, and nothing else is", () => {
  const secret = 'a "b" & (c)?';
  for (const one of [secret, "4711", "password"]) noteTyped({ origin: "https://wiki.example", secret: one });
  const spellings = [
    secret,
    secret.toUpperCase(),
    encodeURIComponent(secret),
    "a+%22b%22+%26+%28c%29%3F",
    btoa(secret),
  ];
  expect(redact(spellings.map((text) => `x${text}y`))).toEqual(spellings.map(() => "x••••y"));
  expect(redact("PIN 4711, order 147110")).toBe("PIN ••••, order 147110");
  const element = { ref: "abcd1", states: ["password"], name: "PIN 4711" };
  expect(redact(element)).toEqual({ ...element, name: "PIN ••••" });
  expect(redact(new BridgeError("not_ready", "It saw 4711", { seen: [secret] }))).toMatchObject({
    reason: "not_ready",
    message: "It saw ••••",
    details: { seen: ["••••"] },
  });
});

test("a secret is blanked in Markdown, which escapes its punctuation", () => {
  noteTyped({ origin: "https://wiki.example", secret: "_hunter*[2]" });
  expect(redact(String.raw`It is \_hunter\*\[2].`)).toBe("It is ••••.");
});

test("a reply that is still being written doesn't give away the start of a secret", () => {
  noteTyped({ origin: "https://wiki.example", secret: "open*sesame" });
  const streamed = (text: string) => redact({ type: "reply_text", target: "site", text }).text;
  const texts = [String.raw`Say Open\*ses`, "Say open*sesame", "Say open*door"];
  expect(texts.map(streamed)).toEqual(["Say ", "Say ••••", "Say open*door"]);
});
