export const exclusionReasons = ["deleted", "history_off"] as const;

/** Why a conversation is kept out of the archive. */
export type ExclusionReason = (typeof exclusionReasons)[number];

/** What follows a conversation's name when a sync or an import skips it. */
export const skippedBecause: Record<ExclusionReason, string> = {
  deleted: "you deleted it from the archive; --restore-deleted brings it back",
  history_off: "it has turns that were made while history was off",
};
