/** How long a flow waits, in milliseconds, where a step gives no time-out of its own. */
export const flowTimings = {
  /** The page may still be answering the step before, so an element's text is given this long to meet an `expect`. */
  expectation: 5000,
  /** An `if` often asks about an element that is not there, so it waits less. */
  condition: 1000,
  /** A page that is no chat never becomes ready, so it counts as loaded once it is parsed and this old. */
  plainPageLoad: 3000,
  /** What a click began has ended once the page has fetched nothing for this long. */
  quietAfterClick: 150,
  /** A page that keeps fetching after a click is waited for no longer than this. */
  longestAfterClick: 3000,
  /** Other flows may hold a target's panes for as long as they run, which can be far longer than one reply. */
  paneQueue: 24 * 60 * 60_000,
  /** A regular expression that runs for longer is backtracking without end. */
  pattern: 2000,
  /** A run's record is written at most this often. */
  recordWrite: 1000,
};
