import type { Failure } from "../../shared/errors";

/** A message without the list of a page's elements that ends one about an element that was not found. */
export const withoutCandidates = (message: string) => message.replace(/ Candidates:.*/s, "");

/**
 * A failure as a job or a schedule keeps it: without the reply or the page's elements that a flow's step saw. Those stay
 * in the run's own record, which respects `"history": false` and is removed with its conversation.
 */
export function storedFailure(failure: Failure): Failure {
  const { actual: _actual, candidates: _candidates, ...details } = failure.details ?? {};
  return { ...failure, message: withoutCandidates(failure.message), ...(failure.details && { details }) };
}
