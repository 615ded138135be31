/** Bounds on a flow, so that a mistake or an odd reply can't keep an unattended run going without end. */
export const flowLimits = {
  /** Steps in one file, nested ones included. */
  writtenSteps: 5000,
  /** How many of `for_each`, `if` and `retry` may be inside one another. */
  nesting: 8,
  loopItems: 1000,
  retries: 10,
  /** Steps that one run of a flow performs, counting each pass of a loop. */
  performedSteps: 20_000,
  /** Screenshots that are kept of one flow's passing steps. A failure's is always kept. */
  screenshots: 200,
  /** Past this, an HTML report takes only the screenshots of failures. */
  reportPictureBytes: 100 * 2 ** 20,
};
