/** How long a page gets to react while a prompt is being prepared, in milliseconds. */
export const sendTimings = {
  /** A site may replace its composer when a conversation opens. */
  composer: 2000,
  /** A page that is drawn at all gets a frame within this time, even on a machine that is overloaded. */
  frame: 10_000,
  /** An editor may take a frame or two to draw what it was given. */
  editorDraws: 250,
  /** The person counts as typing until they have paused for this long. */
  typingPause: 3000,
  /** Paced typing pauses for `least` and up to `spread` more after each character, and `afterWord` more after a word. */
  keyPause: { least: 10, spread: 30, afterWord: 10 },
  /** A site clears its composer within this time of showing the prompt. */
  composerCleared: 2000,
  /** A page this young may show its composer before its scripts listen to it. */
  justLoaded: 10_000,
  /** Many sites show Send only once there is text. The config's own selector gets this long before any fallback. */
  configuredSend: 1000,
  anySend: 2000,
  /** Send may stay disabled while the site checks the text. */
  sendEnabled: 5000,
  /** Enter either sends within this time, or has only made a new line. */
  enter: 2000,
  /** A file input may exist only once its menu has opened. */
  fileInput: 2000,
  /** A site that refuses a file, or begins to upload it, does so within this time. */
  fileNoticed: 400,
  /** A file's chip goes within this time of being removed. */
  chipRemoved: 1500,
  /** A menu opens, shows the choice that was made, and closes within these times. */
  menuOpens: 3000,
  choiceShows: 1500,
  menuCloses: 500,
};
