import { createStore } from "../kit/store";
import { kitText } from "../kit/text";
import { fileNameOf } from "../kit/wording";
import { call, windowCall } from "./bridge";
import { text } from "./chat-text";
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
  return runTask(target, { text: text.teaching, button: kitText.cancel }, async (signal) => {
    const { saved } = await call("teach", { target }, { signal, progress: () => focusPane(target) });
    if (saved) showStatus({ text: text.taught(labelOf(target)) });
  });
}

export function record(target: string): Promise<void> {
  const task = { text: text.recording, button: text.stopRecording, end: () => call("record.stop", { target }) };
  return runTask(target, task, async () => {
    const { yaml, steps } = await call("record", { target });
    if (steps === 0) return showStatus({ text: text.nothingRecorded });
    const path = await windowCall("saveFile", { name: `${target}-flow.yaml`, data: yaml });
    if (path) showStatus({ text: text.recorded(steps, fileNameOf(path)), path });
  });
}

export function signInWithBrowser(target: string): Promise<void> {
  const waiting = { title: text.awaitingBrowser, text: text.runsInBrowser(labelOf(target)) };
  return runTask(target, { text: text.browserOpened, button: kitText.cancel, waiting }, (signal) =>
    withPlaceReserved(target, () => call("sign_in", { target }, { signal })),
  ).finally(() => loadInPlace(target));
}

export async function repair(target: string, undo = false): Promise<void> {
  const { changes } = await call("doctor.repair", { target, undo });
  showStatus({ text: (undo ? text.restored : text.repaired)(changes.length, labelOf(target)) });
}

export const sync = (target: string) => startJob((options) => call("sync", { target }, options));
