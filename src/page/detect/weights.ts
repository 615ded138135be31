import { minConfidence } from "../../shared/meaning";

/** What each piece of evidence adds to a candidate's score. */
export const weights = {
  composer: {
    base: 0.3,
    multiline: 0.1,
    namedComposer: 0.2,
    besideSend: 0.2,
    wide: 0.1,
    lowOnScreen: 0.1,
    onlyField: 0.1,
    /** The person has just added this page as a chat. */
    onlyFieldOfKnownChat: 0.3,
    /** Scaled by `similarity`. */
    likeRemembered: 0.3,
    tinyOrOffScreen: -1,
    namedSearch: -1,
    namedOtherField: -0.6,
    besideOtherFormsButton: -0.4,
    /** Mild, because a chat widget may live in a side panel. */
    peripheral: -0.15,
    peripheralWithCentralRival: -0.25,
    insideTurn: -0.4,
  },
  send: {
    base: 0.2,
    labelledSend: 0.5,
    sendIcon: 0.1,
    sendIconWithoutLabel: 0.3,
    /** Weak, because a `button` with no `type` submits by default. */
    submits: 0.1,
    submitsExplicitly: 0.3,
    /** Enter only made a new line, so some control has to be the one that sends. */
    lastUnlabelledAfterEnterFailed: 0.4,
    /** It appeared, changed or became enabled when the prompt was typed. */
    activatedByText: 0.2,
    onlyOneActivated: 0.2,
    lastControl: 0.1,
    /** Scaled by `similarity`. */
    likeRemembered: 0.5,
    labelledOtherControl: -1,
    namedOtherControl: -0.5,
    stop: -1,
    menuOrToggle: -0.3,
  },
  newChat: {
    labelled: 0.8,
    named: 0.8,
    otherKind: -2,
    /** A conversation that has no title yet is often listed as "New chat". */
    linksToConversation: -2,
    inList: -0.05,
    outOfSight: -0.05,
  },
  modelPicker: {
    opensList: 0.3,
    namedModel: 0.4,
    showsModelName: 0.4,
    besideComposer: 0.1,
    namedOtherChoice: -0.5,
    showsNothing: -0.3,
    peripheral: -0.1,
    outOfSight: -0.3,
  },
  /** An element that appeared after our prompt. */
  reply: {
    base: 0.3,
    laterThanPrompt: 0.25,
    streamed: 0.3,
    namedAssistant: 0.3,
    siblingOfPrompt: 0.1,
    firstAfterPrompt: 0.1,
    holdsProse: 0.05,
    namedUser: -0.4,
    namedLabelOrChrome: -0.4,
  },
  /** A selector for prompts and one for replies, taken from names in the markup. */
  turnPair: {
    alternates: 0.3,
    startsWithPrompt: 0.1,
    explicitUser: 0.15,
    explicitAssistant: 0.1,
    /** Scaled by the share of the thread's text that is inside the turns. */
    coverage: 0.35,
    /** Much text between the turns means that some of them, or parts of them, would be missed. */
    leavesGaps: -0.3,
  },
  /** What one trait in common with a remembered element adds to `similarity`. */
  trait: { identifying: 0.6, positional: 0.08 },
};

/** The scores of detections that are not chosen among candidates. */
export const fixedScores = { rememberedTurns: 0.9, progressIndicator: 0.9 };

export const thresholds = {
  /** The least score at which a candidate is adopted. */
  adopt: minConfidence,
  /** While the config's selectors match other turns, an unmatched element is likelier a status than the reply. */
  overrideSelectors: 0.85,
  /** How far the best candidate has to be ahead of the second. */
  lead: 0.15,
};

/** The cost of building a selector on each kind of feature. The cheapest selector is likeliest to survive a redesign. */
export const costs = { named: 3, plain: 5, utility: 8, hashed: 20, descriptiveBonus: 1.5, authorBonus: 0.5 };
