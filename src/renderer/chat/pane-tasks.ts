import { create } from "zustand";
import { call, windowCall } from "../bridge";
import { startJob } from "../jobs/job-store";
import { count, fileNameOf } from "../kit/wording";
import { report } from "../shell/shell-store";
import { giveKeyboard } from "./keyboard";
import { holdingPlace, labelOf, loadInPlace } from "./pane-store";

/** Something that the person is in the middle of on a pane, and the button that ends it. */
interface Task {
  text: string;
  button: string;
  end: () => unknown;
  /** What the pane's place says while the task has it closed. */
  waiting?: { title: string; text: string };
}

export const usePaneTasks = create<Record<string, Task | undefined>>(() => ({}));

/** Shows the task while the work runs. Without its own `end`, the button cancels, which is no failure. */
async function during(
  target: string,
  task: Omit<Task, "end"> & Partial<Task>,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const controller = new AbortController();
  usePaneTasks.setState({ [target]: { end: () => controller.abort(), ...task } });
  try {
    await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    usePaneTasks.setState({ [target]: undefined });
  }
}

export function teach(target: string): Promise<void> {
  const text = "Teaching: follow the steps on the page. It needs a chat that already has a reply.";
  return during(target, { text, button: "Cancel" }, async (signal) => {
    const { saved } = await call("teach", { target }, { signal, progress: () => giveKeyboard(target) });
    if (saved) report({ text: `Saved what you taught about ${labelOf(target)}` });
  });
}

export function record(target: string): Promise<void> {
  const text = "Recording what you do here. Passwords are left out.";
  return during(target, { text, button: "Stop and save", end: () => call("record.stop", { target }) }, async () => {
    const { yaml, steps } = await call("record", { target });
    if (steps === 0) return report({ text: "Nothing was recorded" });
    const path = await windowCall("saveFile", { name: `${target}-flow.yaml`, data: yaml });
    if (path) report({ text: `Saved ${count(steps, "step")} in ${fileNameOf(path)}`, path });
  });
}

export function signInWithBrowser(target: string): Promise<void> {
  const text = "A browser has opened. Sign in there, then close it.";
  const waiting = {
    title: "Waiting for your browser",
    text: `${labelOf(target)} will run there from now on, and its conversation will show here.`,
  };
  return during(target, { text, button: "Cancel", waiting }, (signal) =>
    holdingPlace(target, () => call("sign_in", { target }, { signal })),
  ).finally(() => loadInPlace(target));
}

export async function repair(target: string, undo = false): Promise<void> {
  const { changes } = await call("doctor.repair", { target, undo });
  report({ text: `${undo ? "Restored" : "Repaired"} ${count(changes.length, "selector")} of ${labelOf(target)}` });
}

export const sync = (target: string) => startJob((options) => call("sync", { target }, options));
