/** From the tightest to the loosest. */
export const modes = ["safe", "standard", "trusted"] as const;
export type Mode = (typeof modes)[number];

export function tighter(one: Mode, other: Mode): Mode {
  return modes.indexOf(one) < modes.indexOf(other) ? one : other;
}

/**
 * Whether these variables ask for a dry run. Any value but empty, 0, false, no or off does, so that a typo errs on the
 * safe side.
 */
export function wantsDryRun(env: Record<string, string | undefined>): boolean {
  return !/^(|0|false|no|off)$/i.test(env.AI_CLI_BRIDGE_DRY_RUN?.trim() ?? "");
}

/** Where `safe` mode may write without approval. */
export const exportFolder = ({ home }: { home: string }) => `${home}/exports`;
