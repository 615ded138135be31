import { BridgeError } from "../../shared/errors";
import type { Credential } from "./vault-file";

/** Blanking a shorter secret would blank ordinary words and numbers too, and the gaps would reveal it. */
export const shortestSecret = 4;
/** A secret of this length doesn't turn up inside other words by chance, so it is blanked there too. */
const distinctLength = 8;
const blank = "••••";

// A page can show a secret long after the vault has locked, so these stay until the app ends.
const typed = new Map<string, Set<string>>();
let spellings: string[] = [];
let pattern: RegExp | undefined;

/** The forms in which a page commonly repeats what was typed: in text, an address, JSON, HTML or a header. */
function spellingsOf(secret: string): string[] {
  const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  return [
    secret,
    secret.replace(/\s+/g, " ").trim(),
    encodeURI(secret.toWellFormed()),
    encodeURIComponent(secret.toWellFormed()),
    new URLSearchParams({ "": secret }).toString().slice(1),
    JSON.stringify(secret).slice(1, -1),
    secret.replace(/[&<>"]/g, (character) => entities[character] ?? character),
    Buffer.from(secret).toString("base64").replace(/=+$/, ""),
  ];
}

function sourceOf(spelling: string): string {
  // Replies are read as Markdown, which may put a backslash before any punctuation mark.
  const literal = spelling.replace(/[!-/:-@[-`{-~]/g, String.raw`\\?\$&`);
  return spelling.length >= distinctLength ? literal : `(?<![A-Za-z\\d])${literal}(?![A-Za-z\\d])`;
}

/** From now on, `redact` blanks this secret. Call it before a page is given the secret. */
export function noteTyped({ origin, secret }: Pick<Credential, "origin" | "secret">): void {
  typed.set(origin, (typed.get(origin) ?? new Set<string>()).add(secret));
  spellings = [...new Set([...typed.values()].flatMap((secrets) => [...secrets].flatMap(spellingsOf)))];
  const longestFirst = spellings.toSorted((a, b) => b.length - a.length);
  // CSS can change the case of what a page shows.
  pattern = new RegExp(longestFirst.map(sourceOf).join("|"), "gi");
}

/** The secrets that pages of this address's origin have been given. */
export function secretsTypedAt(address: string): string[] {
  return [...(typed.get(URL.parse(address)?.origin ?? "") ?? [])];
}

/** Cuts off the end of a text for as long as it could be the start of a secret. */
function withoutSecretStart(text: string): string {
  const bare = (part: string) => part.replaceAll("\\", "").toLowerCase();
  const secrets = spellings.map(bare);
  // With a backslash before each character, a secret is twice as long.
  const longest = 2 * Math.max(...spellings.map(({ length }) => length));
  const beginsSecret = (part: string) => secrets.some((secret) => secret.startsWith(bare(part)));
  for (let at = Math.max(0, text.length - longest); at < text.length; at++) {
    // A few characters rule out most places, which keeps this quick for a very long secret.
    if (beginsSecret(text.slice(at, at + distinctLength)) && beginsSecret(text.slice(at))) return text.slice(0, at);
  }
  return text;
}

/** Whether this is an event or a progress report with the text of a reply that is still being written. */
function isGrowingText(value: object): value is { text: string } {
  return "type" in value && "target" in value && (value.type === "reply_text" || value.type === "text");
}

/** A copy of text, JSON or an error with every typed secret blanked. It costs nothing until one has been typed. */
export function redact<Value>(value: Value): Value {
  if (!pattern) return value;
  if (typeof value === "string")
    return (/^data:[\w/+.-]+;base64,/.test(value) ? value : value.replace(pattern, blank)) as Value;
  if (Array.isArray(value)) return value.map(redact) as Value;
  if (value instanceof BridgeError) {
    const clean = new BridgeError(value.reason ?? value.code, redact(value.message), redact(value.details));
    return (JSON.stringify(clean) === JSON.stringify(value) ? value : clean) as Value;
  }
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (isGrowingText(value)) return { ...value, text: withoutSecretStart(redact(value.text)) };
  // An element's states are the app's own words, which a secret such as "password" must not change.
  const isOwn = (key: string) => (key === "states" && "ref" in value) || (key === "data" && "mime_type" in value);
  const entries = Object.entries(value).map(([key, inner]) => [key, isOwn(key) ? inner : redact(inner)]);
  return Object.fromEntries(entries) as Value;
}
