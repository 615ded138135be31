/** How long the reading of a thread and its artifacts waits, in milliseconds. */
export const readerTimings = {
  /** Images and frames are fetched this long after a turn changes, so that a burst of changes costs one pass. */
  afterChange: 500,
  /** The longest that one such pass may take. */
  passivePass: 60_000,
  /** The longest that fetching one image, artifact or long code block may take. */
  block: 45_000,
  /** A frame that is stuck in a script holds up the reply around it for this long at most. */
  frameAnswers: 3000,
  /** An artifact's frame is blank at first, and has its contents within this time. */
  frameLoads: 5000,
  /** How often a blank frame is asked for its contents. */
  askFrameAgain: 100,
  /** The time allowed for putting the artifact panel back as the person had it. */
  restorePanel: 8000,
  /** A site that has older turns starts to fetch them within this time of the thread reaching its top. */
  quietAtTop: 1200,
  /** The longest wait for those turns. */
  loadingAtTop: 15_000,
  /** A site draws older turns within this time of receiving them. */
  drawsResponse: 400,
  /** The time allowed for putting the scroll position back. */
  restoreScroll: 20_000,
};
