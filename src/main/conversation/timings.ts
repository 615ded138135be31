/** How long we wait on a page, in milliseconds. The timings that decide an exchange are in reply/timings.ts. */
export const pageTimings = {
  /** Some changes come with no mutation, such as a style sheet that loads, so a page that is awaited is also asked. */
  askAgain: 250,
  /** The pause before a failed call for the page's next report is made again. */
  retryReport: 500,
  /** A frame that is asked whether it holds the chat is left out if it has not answered by then. */
  frameAnswers: 3000,
  /** The screenshot of a failed exchange is left out if it takes longer than this. */
  failureScreenshot: 3000,
  /** One step of the watch on a page that has not answered. */
  watchdogStep: 500,
  /** A page is asked this often during long work, so that a hang is noticed. */
  heartbeat: 3000,
  /** A process that answers nothing for this long is stopped or deadlocked. One that is running a script still answers. */
  frozen: 20_000,
  /** A script that has run for this long is ended, unless a caller is still prepared to wait for its reply. */
  busy: 30_000,
  /** The first wait before a crashed page is reloaded. It doubles with each crash, up to the longest. */
  firstReload: 500,
  longestReload: 30_000,
  /** A page that has run for this long without a crash starts again from the first wait. */
  stable: 60_000,

  /** A site may draw a conversation this long before or after it changes the address. */
  addressLag: 3000,
  /** A provisional address gives way to the real one within this time. Sites have been seen to take 16 s. */
  realAddress: 30_000,
  /** After a click on another conversation, the old turns may stay under the new address for this long. */
  lingering: 5000,
  /** A site may flash its sign-in form in its first moments. */
  firstMoments: 4000,
  /** A human check often clears by itself, after several seconds. */
  checkClears: 15_000,
  /** A conversation's composer shows before its turns do, and they may take this long. */
  thread: 8000,
  /** A conversation that has shown no turns by now, and has not used the network for `networkQuiet`, has none. */
  emptyThread: 1500,
  networkQuiet: 300,
  /** A site that has just been added gets this long from its load for its first requests. A long poll outlasts it. */
  startUp: 15_000,
  /** New chat empties the thread within this time, or the start page is loaded instead. */
  newChat: 3000,
  /** A dialog that is closing, or that only says to wait a moment, is gone within this time. */
  dialogCloses: 1500,
  /** After a page has left, its sign-in form takes up to this long to show. */
  signInForm: 5000,
};
