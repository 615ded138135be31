/** What keeps the memory and the work of reading streams bounded. Past any of these, the page alone is the witness. */
export const bounds = {
  /** Characters in one event. */
  frame: 2 * 2 ** 20,
  /** Characters of framing before a value. */
  label: 32,
  /** Levels of nesting in an event. */
  depth: 16,
  /** Characters of text kept from one source. */
  text: 4 * 2 ** 20,
  /** Runs of text kept from one source. Those that have gone longest without growing are dropped first. */
  runs: 400,
  /** Runs that make up one reply. */
  chain: 100,
  /** The latest signs kept from one source. */
  signs: 64,
  /** Sources kept in one exchange. Those that have been silent longest are dropped first. */
  sources: 32,
};
