/** How long we wait on Chromium, in milliseconds. A desktop app's timings are in app/timings.ts. */
export const paneTimings = {
  /** The longest that other work waits for the page script to go into a new document. */
  injection: 3000,
  /** Chromium waits without end for the frame that a screenshot needs, so we give up after this. */
  screenshot: 15_000,
  /** How long a click waits for its element to stop moving. */
  steadyPoint: 600,
  /** The pause before work is tried again on a page that changed. It grows by this much with each attempt. */
  retryStep: 50,
  /** The pause before the debugger is attached again, after DevTools has taken it away. */
  reattach: 200,
  /** After a command has worked on a sign-in page, we stay attached for this long, so that the next can use its refs. */
  signInLinger: 60_000,
  /** A request is remembered for at least this long after it has ended. */
  endedRequest: 10_000,
  /** The time allowed for the trace that names a page's process. */
  pidTrace: 10_000,
  /** The person's browser opens a tab within this time. */
  tabOpens: 30_000,
  /** A browser that we asked over its pipe to close is killed after this. */
  browserCloses: 15_000,
  /** A browser with no pipe, which we asked to quit by a signal, is killed after this. */
  browserQuits: 5000,
  /** A browser that is ending lets go of its profile within this time. */
  profileFreed: 8000,
};
