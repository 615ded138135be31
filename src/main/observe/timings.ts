/** How long observing and acting wait on a page, in milliseconds. */
export const observeTimings = {
  /** A page that takes longer than this over a snapshot, a query or a screenshot has stopped answering. */
  reading: 30_000,
  /** How long a step waits for its element or window, unless it has a `timeout`. */
  element: 5000,
  /** A step that takes this much longer than its own waiting has met a page that doesn't answer. */
  stepGrace: 20_000,
  /** How long an element that fits every hint is waited for, before one that fits only some is taken. */
  fullFit: 600,
  /** A page load that a click or a key has started holds up the next step for this long at most. */
  loadAfterInput: 5000,
  /** A frame that has not answered by then is left out of a snapshot. */
  frameAnswers: 5000,
  /** A page that is showing a dialog can't be asked for its passwords, so its console messages wait this long at most. */
  masking: 30_000,
};
