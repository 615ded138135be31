/** The config keys, besides `selectors`, that say only how a site's page works. */
export const pageKeys = [
  "completion",
  "error_text",
  "heading_shift",
  "learning",
  "literal_attribute",
  "message_id",
  "model_attribute",
  "send_with",
  "timeouts",
  "tools",
];

/** The keys that say where a site and its conversations are. */
export const addressKeys = [
  "conversation_url",
  "provisional_url",
  "temporary_url",
  "login_url",
  "human_check_url",
  "hosts",
];

const harmless = new Set([...pageKeys, "selectors", "fallbacks", "label"]);

/**
 * Whether a key such as `selectors.spinner` decides where the app goes, what it may do or what it stores. The harmless
 * keys are the ones listed, so that a new key is guarded by default.
 */
export function isAccessKey(key: string): boolean {
  const [section = ""] = key.split(".");
  return !harmless.has(section) || key === "selectors.temporary_chat";
}
