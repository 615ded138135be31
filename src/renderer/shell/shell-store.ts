import type { ReactNode } from "react";
import { create } from "zustand";
import { messageOf } from "../../shared/errors";
import type { OpenQuestion, Theme } from "../../shared/window";
import { windowCall } from "../bridge";

export type View = "chat" | "archive" | "jobs" | "settings";

interface Status {
  text: string;
  problem?: boolean;
  /** A file or folder to offer to show. */
  path?: string;
}

interface Shell {
  view: View;
  dialog?: ReactNode;
  status?: Status;
  questions: OpenQuestion[];
  theme: Theme;
  version: string;
  /** The target whose settings are shown. */
  editing?: string;
  /** The control that is to take the keyboard once it is on screen. */
  wantsFocus?: string;
}

export const useShell = create<Shell>(() => ({ view: "chat", questions: [], theme: "system", version: "" }));

export const goTo = (view: View) => useShell.setState({ view });
export const editTarget = (editing?: string) => useShell.setState({ view: "settings", editing, dialog: undefined });
export const openDialog = (dialog: ReactNode) => useShell.setState({ dialog });
export const closeDialog = () => useShell.setState({ dialog: undefined });
export const requestFocus = (wantsFocus: string) => useShell.setState({ wantsFocus });

export function setTheme(theme: Theme): void {
  useShell.setState({ theme });
  attempt(windowCall("setTheme", theme));
}

const statusStaysMs = 12_000;
let fading: ReturnType<typeof setTimeout> | undefined;

/** Says something in the status bar. A problem stays until it is dismissed. */
export function report(status: Status | undefined): void {
  clearTimeout(fading);
  useShell.setState({ status });
  if (status && !status.problem) fading = setTimeout(() => report(undefined), statusStaysMs);
}

/** Lets work run on, and tells the person if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => report({ text: messageOf(error), problem: true }));
}
