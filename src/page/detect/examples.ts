import type { Selectors } from "../../shared/config";
import type { Query } from "../dom/query";
import { uniqueSelector } from "./selector-for";
import { branchOf, turnSelectors } from "./turn-selectors";
import { selectorWords } from "./vocabulary";

interface Examples {
  composer?: Element;
  send?: Element;
  prompt?: Element;
  /** Any element inside the reply to `prompt`. */
  reply?: Element;
}

/** Selectors for the parts of which an example is given. Turns are left out if they can't be told from the rest. */
export function selectorsFromExamples({ composer, send, prompt, reply }: Examples, query: Query): Selectors {
  return {
    ...(composer && { input_box: [uniqueSelector(composer, query)] }),
    ...(send && { send_button: [uniqueSelector(send, query, selectorWords.send_button)] }),
    ...(prompt && reply && turnSelectors({ prompt, replies: [branchOf(reply, prompt)], composer }, query)),
  };
}
