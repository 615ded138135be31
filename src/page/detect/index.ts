// The interface of detection, which finds the parts of a chat that a config's selectors miss. The linter keeps other
// folders from importing anything else in this one.
//
// A candidate is an element that could be a part. Its score is the sum of the weights (weights.ts) of the evidence for
// it, much of which is words (vocabulary.ts). A candidate that scores well enough is adopted: a selector is generated
// for it, and is used like one of the config's until it is dropped. The memory is what main keeps for later documents.

export { Detector } from "./detector";
export type { DetectorHost, DetectedEcho } from "./host";
export { skeleton } from "./skeleton";
export { outline } from "./outline";
export { asksForPassword, isChallengePage, isLabelledStop, namedRole, removeButtonIn } from "./recognize";
export { selectorsFromExamples } from "./examples";
export { saysShowMore, showMoreAfter } from "./sidebar-rows";
