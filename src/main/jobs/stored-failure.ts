import type { Failure } from "../../shared/errors";

export const wordsNotKept = "Its words were not kept.";

/** A message without the list of a page's elements that ends one about an element that was not found. */
export const withoutCandidates = (message: string) => message.replace(/ Candidates:.*/s, "");

/**
 * A failure as a job or a schedule keeps it: without the reply or the page's elements that a flow's step saw. Those stay
 * in the run's own record, which is removed with its conversation. Any message can quote a variable, so of a flow that
 * used a target with `"history": false`, only the place and the cause are kept.
 */
export function storedFailure(failure: Failure): Failure {
  const { actual: _actual, candidates: _candidates, ...details } = failure.details ?? {};
  if (details.history !== false)
    return { ...failure, message: withoutCandidates(failure.message), ...(failure.details && { details }) };
  const { file, line, cause, history } = details;
  const place = [file, line].filter(Boolean).join(", line ");
  return { code: failure.code, message: `${place}: ${wordsNotKept}`, details: { file, line, cause, history } };
}
