/** Every duration that decides an exchange, in milliseconds. The config's `timeouts` supply the rest. */
export const timings = {
  /** How often an unchanging page is looked at. It is also the sampling interval of `"completion": "stability"`. */
  sample: 500,

  /** A slow site may show nothing for this long after Send. With no sign of it by then, the prompt is withdrawn. */
  sendTaken: 20_000,
  /** A request that begins within this time of Send may carry the prompt, even in a form that we can't read. */
  sendRequest: 2000,
  /** The person's prompt shows a moment after the request that carried it began. */
  personsSend: 1500,

  /** A page handles the stream's last event a moment after we do, and may then show progress or an error. */
  settleAfterStream: 15,
  /** A site that tries again after an error in its stream shows some sign of that within this time. */
  retryAfterError: 1000,
  /** With no progress in the page, a socket that owes its finish sign, or an idle response under a done marker, gets this long. */
  silentStream: 30_000,
  /** The wait between two comparisons of the stream with the page, for each character, so that their cost stays flat. */
  compareEachCharacter: 0.002,

  /** After a done marker, the text must be still for between these two, depending on the pace at which it came. */
  minSettle: 70,
  maxSettle: 250,
  /** The same wait, once the text has gone on changing under the marker. */
  settleAfterEarlyMarker: 600,
  /** Text that is still being painted after Stop or a refusal belongs to the partial reply. */
  settleAfterBreak: 150,
  /** A stream that fails within this time of the done marker failed first: many sites show the marker after an error. */
  markerAfterFailure: 20,
  /** A stream or spinner that ends within this time of a click was ended by it, so the click was on Stop. */
  stopEffect: 300,

  /** An error, Retry or Continue by the turn must stay for this long, since a site may try again by itself. */
  settleAfterNotice: 700,
  /** A notice within this time of the reply's last sign of life came with its end. */
  noticeWithEnd: 1000,
  /** After an error, a spinner that brings no text for this long has been left up by mistake. */
  stuckSpinner: 10_000,
  /** An action bar may flash between a preamble and the answer. With no stream to go by, it must stay for this long. */
  toolbarFlash: 1200,
  /** The same wait for text that stops in mid-sentence, which Continue or an error may also follow. */
  midSentence: 2000,
  /** The frames in a reply are searched for signs of progress at most this often. */
  lookInFrames: 500,

  /** The extra wait for text that may not be the answer at all, such as "Thinking…". */
  placeholder: 15_000,
  /** A site that refuses again may just leave its old banner up. This is the extra wait once its request has ended. */
  repeatedRefusal: 3000,
  /** A reply that has been out of the page for this long is in a conversation that the pane has left. */
  unmounted: 6000,
  /** A reply that has been out of the page for this long is scrolled back into it. */
  scrollBack: 1000,
  /** A reply that no selector matches is searched for at most this often, and judged after at least this much quiet. */
  searchForReply: 300,
  searchPatience: 3000,

  /** An unanswered prompt keeps the next one waiting for this long, since a late reply could pass for the next one's. */
  lateReply: 10_000,
  /** A site that has shown progress within this time still counts as working. */
  workingPause: 15_000,
  /** After its caller's time is up, a round's reply is followed for this long, so that `wait ID` can still get it. */
  unattended: 3_600_000,
  /** No exchange outlasts this, which is longer than the longest `--timeout`. */
  longestExchange: 25 * 3_600_000,

  /** Stop may show only once the site has begun, and takes a moment to end the reply. */
  stopButton: 2000,
  stop: 5000,
  /** A page that redraws a long reply for each token can be this late to take a press. Only a request to stop waits for it. */
  stopWhileBusy: 30_000,
  /** The limit on fetching a finished reply's images and artifacts. */
  completeBlocks: 60_000,
};

/** Further stability windows that must pass when silence is the only evidence, and there is a reason to doubt it. */
export const extraWindows = {
  /** The site shows a done marker after its replies, and this one has none. */
  missingMarker: 2,
  /** The text stops in mid-sentence, and came over a socket, which has no end to go by. */
  midSentence: 4,
  /** The prompt before this one was never answered, so the first reply to come may be that one's. */
  afterUnanswered: 2,
};
