import { createStore } from "../kit/store";
import { fileNameOf, pluralize } from "../kit/wording";
import { call, windowCall } from "./bridge";
import { startJob } from "./job-store";
import { focusPane } from "./keyboard";
import { labelOf, loadInPlace, withPlaceReserved } from "./pane-store";
import { showStatus } from "./status-store";

/** Teaching, recording or signing in on a pane: what its notice says, and the button that ends it. */
interface Task {
  text: string;
  button: string;
  end: () => unknown;
  /** What the pane's place says while the task has it closed. */
  waiting?: { title: string; text: string };
}

const [usePaneTasks, setTasks] = createStore<Record<string, Task | undefined>>({});
export { usePaneTasks };

/** Shows the task while the work runs. Unless the task has an `end`, its button aborts the work, and that is no error. */
async function runTask(
  target: string,
  task: Omit<Task, "end"> & Partial<Task>,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const controller = new AbortController();
  setTasks({ [target]: { end: () => controller.abort(), ...task } });
  try {
    await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    setTasks({ [target]: undefined });
  }
}

export function teach(target: string): Promise<void> {
  const text = "Teaching: follow the steps on the page. It needs a chat that already has a reply.";
  return runTask(target, { text, button: "Cancel" }, async (signal) => {
    const { saved } = await call("teach", { target }, { signal, progress: () => focusPane(target) });
    if (saved) showStatus({ text: `Saved what you taught about ${labelOf(target)}` });
  });
}

export function record(target: string): Promise<void> {
  const text = "Recording what you do here. Passwords are left out.";
  return runTask(target, { text, button: "Stop and save", end: () => call("record.stop", { target }) }, async () => {
    const { yaml, steps } = await call("record", { target });
    if (steps === 0) return showStatus({ text: "Nothing was recorded" });
    const path = await windowCall("saveFile", { name: `${target}-flow.yaml`, data: yaml });
    if (path) showStatus({ text: `Saved ${pluralize(steps, "step")} in ${fileNameOf(path)}`, path });
  });
}

export function signInWithBrowser(target: string): Promise<void> {
  const text = "A browser has opened. Sign in there, then close it.";
  const waiting = {
    title: "Waiting for your browser",
    text: `${labelOf(target)} will run there from now on, and its conversation will show here.`,
  };
  return runTask(target, { text, button: "Cancel", waiting }, (signal) =>
    withPlaceReserved(target, () => call("sign_in", { target }, { signal })),
  ).finally(() => loadInPlace(target));
}

export async function repair(target: string, undo = false): Promise<void> {
  const { changes } = await call("doctor.repair", { target, undo });
  showStatus({
    text: `${undo ? "Restored" : "Repaired"} ${pluralize(changes.length, "selector")} of ${labelOf(target)}`,
  });
}

export const sync = (target: string) => startJob((options) => call("sync", { target }, options));
