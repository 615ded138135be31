/** How long a sync waits on a page, in milliseconds. */
export const syncTimings = {
  /** A sidebar that shows no rows and fetches nothing for this long has none, also after "Show more" was pressed. */
  firstRows: 6000,
  /** A sidebar that has been scrolled to its end and fetches nothing for this long has no more rows. */
  moreRows: 2000,
  /** A site changes its address within this time of a press on one of its sidebar's rows. */
  addressAfterPress: 3000,
  /** A conversation that shows no turn for this long has none that we can read. */
  firstTurn: 15_000,
  /** An error may belong to something else on the page, so the turns get this much longer. */
  turnAfterError: 3000,
  /** The longest wait for rows or turns while the page has a request open. */
  slowestFetch: 15_000,
  /** A request that has just ended still counts as open, since what it brought has yet to be drawn. */
  afterFetch: 500,
  /** The page is asked this often while rows or turns are awaited. */
  askAgain: 100,
  /** The longest wait for the requests that may bring the rest of a conversation. */
  restOfConversation: 10_000,
  /** Turns that have been fetched are drawn within this time. */
  drawn: 300,
};
