import type { WindowEvent } from "../../shared/window";
import { failureOf } from "../kit/problem";
import { createStore } from "../kit/store";
import { onEvent } from "./bridge";

interface Status {
  text?: string;
  problem?: boolean;
  /** What was thrown. The status bar words it, and offers the button that mends it. */
  error?: unknown;
  /** A file or folder to offer to show. */
  path?: string;
  action?: { label: string; run: () => void };
  /** The message goes at the first event that passes this test. */
  until?: (event: WindowEvent) => boolean;
}

const [useStatus, setStatus] = createStore<{ status?: Status }>({});
export { useStatus };

const shownForMs = 12_000;
let expiry: ReturnType<typeof setTimeout> | undefined;

/** Shows a message in the status bar. A problem stays until it is dismissed or no longer holds. */
export function showStatus(status: Status): void {
  clearTimeout(expiry);
  setStatus({ status });
  if (!status.problem) expiry = setTimeout(dismissStatus, shownForMs);
}

export const dismissStatus = () => setStatus({ status: undefined });

export function followStatus(): void {
  onEvent((event) => useStatus.getState().status?.until?.(event) && dismissStatus());
}

/** A problem with a site's settings ends when they change, and any other with a site when its pane next becomes ready. */
export function endsProblem(error: unknown, target = failureOf(error).details?.target): Status["until"] {
  const { code } = failureOf(error);
  if (!["E002", "E003", "E004", "E011"].includes(code)) return undefined;
  const shownAt = new Date().toISOString();
  return (event) =>
    code === "E003"
      ? event.type === "targets_changed"
      : event.type === "pane" &&
        event.pane.name === target &&
        event.pane.state === "ready" &&
        event.pane.since > shownAt;
}

/** For work that nobody awaits: if it fails, the error is shown in the status bar. */
export function reportFailure(work: Promise<unknown>): void {
  work.catch((error: unknown) => showStatus({ error, problem: true, until: endsProblem(error) }));
}
