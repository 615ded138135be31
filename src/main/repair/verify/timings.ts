/** How long `verify` watches a page, in milliseconds. */
export const verifyTimings = {
  /** A reply that was called whole too early goes on within this time. */
  afterEnd: 2000,
  /** A conversation that has been opened again, or a sent file's name, is drawn within this time. */
  drawn: 5000,
  /** Text that was on its way when Stop was pressed may still be drawn for this long. */
  inFlight: 2000,
  /** A stopped reply has to be still for this long. */
  still: 1500,
  /** A reply that is not still by this time after Stop has not been stopped. */
  stopping: 10_000,
};
