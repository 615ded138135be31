import { explain, failureOf, problemOf, type Remedy } from "../kit/problem";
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

/** An error as the window shows it. Without a target, it is about the one that its call named, if any. */
export function describeProblem(error: unknown, target?: string): Problem {
  const { details } = failureOf(error);
  const about = target ?? (typeof details?.target === "string" ? details.target : undefined);
  const { remedy } = explain(error);
  const subject = remedy === "file" ? String(details?.file) : about;
  return {
    text: problemOf(error, about && labelOf(about)),
    remedy: remedy && subject ? { label: problemText.remedies[remedy], run: () => mend[remedy](subject) } : undefined,
  };
}
