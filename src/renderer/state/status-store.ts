import { messageOf } from "../../shared/errors";
import { createStore } from "../kit/store";

interface Status {
  text: string;
  problem?: boolean;
  /** A file or folder to offer to show. */
  path?: string;
}

const [useStatus, setStatus] = createStore<{ status?: Status }>({});
export { useStatus };

const shownForMs = 12_000;
let expiry: ReturnType<typeof setTimeout> | undefined;

/** Shows a message in the status bar. A problem stays until it is dismissed. */
export function showStatus(status: Status): void {
  clearTimeout(expiry);
  setStatus({ status });
  if (!status.problem) expiry = setTimeout(dismissStatus, shownForMs);
}

export const dismissStatus = () => setStatus({ status: undefined });

/** For work that nobody awaits: if it fails, the error is shown in the status bar. */
export function reportFailure(work: Promise<unknown>): void {
  work.catch((error: unknown) => showStatus({ text: messageOf(error), problem: true }));
}
