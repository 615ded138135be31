import type { PaneState } from "../../shared/methods/panes";
import { explain, failureOf, pastProblemOf, problemOf, type Remedy } from "../kit/problem";
import { problemText } from "../kit/problem-text";
import { call, windowCall } from "./bridge";
import { labelOf, navigate, showPane, usePanes } from "./pane-store";
import { reportFailure } from "./status-store";
import { editTarget } from "./view-store";

const mend: Record<Remedy, (subject: string) => void> = {
  pane: (target) => showPane(target),
  sign_in: (target) => showPane(target),
  reload: (target) => {
    if (usePanes.getState().live[target]) navigate(target, call("reload", { target }));
    showPane(target);
  },
  settings: (target) => editTarget(target),
  file: (path) => reportFailure(windowCall("showInFolder", path)),
};

export interface Problem {
  text: string;
  /** The button that mends it. */
  remedy?: { label: string; run: () => void };
}

/** Without a target, an error is about the one that its call named, if any. */
function siteOfProblem(error: unknown, target: string | undefined): string | undefined {
  const named = failureOf(error).details?.target;
  return target ?? (typeof named === "string" ? named : undefined);
}

/** An error as the window shows it. */
export function describeProblem(error: unknown, target?: string): Problem {
  const { details } = failureOf(error);
  const about = siteOfProblem(error, target);
  const { remedy } = explain(error);
  const subject = remedy === "file" ? String(details?.file) : about;
  return {
    text: problemOf(error, about && labelOf(about)),
    remedy: remedy && subject ? { label: problemText.remedies[remedy], run: () => mend[remedy](subject) } : undefined,
  };
}

const blockedStates: (PaneState | undefined)[] = ["sign_in", "needs_you", "offline"];

/** Whether a site's failure is history: its pane has been ready since, or the app has restarted, and nothing blocks it now. */
function hasRecovered(target: string, failedAt: number): boolean {
  const { live, readyAt } = usePanes.getState();
  const latest = Math.max(readyAt[target] ?? 0, performance.timeOrigin);
  return latest > failedAt && !blockedStates.includes(live[target]?.state);
}

/** A stored error, such as a job's. Once its site has recovered, it is told in the past tense and offers no remedy. */
export function describeStoredProblem(error: unknown, target: string | undefined, failedAt: number): Problem {
  const about = siteOfProblem(error, target);
  const past = about && hasRecovered(about, failedAt) ? pastProblemOf(error, labelOf(about)) : undefined;
  return past ? { text: past } : describeProblem(error, about);
}

/** Renders the component again when a pane changes, which may have ended a stored problem that it shows. */
export function useRecoveries(): void {
  usePanes(({ live }) => live);
}
