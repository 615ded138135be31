/** The most prompts that one `verify` sends. */
export const verifyPrompts = 4;

/** What `verify` tries, in order, and what each is called for people. */
export const abilityLabels = {
  delivery: "Exact delivery",
  ending: "Ending",
  markdown: "Markdown",
  reopen: "Reopening",
  attach: "Attach",
  stop: "Stop",
  models: "Models",
  background: "Background pane",
  selectors: "Selectors",
} as const;
export type Ability = keyof typeof abilityLabels;
export const abilities = Object.keys(abilityLabels) as [Ability, ...Ability[]];

/** A verification's outcome in a few words. */
export function verdictOf({ ok, not_proved }: { ok: boolean; not_proved: string[] }): string {
  if (!ok) return "failed verify";
  return not_proved.length > 0 ? "partly verified" : "verified";
}
