/** How long we wait on a desktop app, in milliseconds. */
export const appTimings = {
  /** A process's last output may arrive this long after the news that it has ended. */
  lastOutput: 200,
  /** An app that was asked to quit has this long to save its data. With the next, it fits into our own shutdown. */
  quits: 2500,
  /** What is left of an app is killed this long after SIGTERM. */
  terminates: 1000,
  /** An app may close its splash screen this long before it opens its main window. */
  nextWindow: 5000,
  /** A window that has not said how large it is by then counts as hidden. */
  measures: 2000,
  /** Chromium has written to its data folder within this time of showing a window. */
  writesProfile: 10_000,
};
