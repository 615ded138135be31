import type { ReactElement } from "react";
import { createStore } from "../kit/store";

export type View = "chat" | "archive" | "jobs" | "flows" | "settings";

/** The dialogs that commands open. The shell has a component for each name. */
export type DialogName = "add" | "import" | "sync" | "batch" | "palette" | "shortcuts";

interface ViewState {
  view: View;
  dialog?: DialogName | ReactElement;
  /** The target whose settings are shown. */
  editing?: string;
  /** The name of the field that is to get the keyboard focus once it is on screen. */
  focusRequest?: string;
}

const [useView, setView] = createStore<ViewState>({ view: "chat" });
export { useView };

export const goTo = (view: View) => setView({ view });
export const editTarget = (editing?: string) => setView({ view: "settings", editing, dialog: undefined });
export const openDialog = (dialog: DialogName | ReactElement) => setView({ dialog });
export const closeDialog = () => setView({ dialog: undefined });
export const requestFocus = (focusRequest: string) => setView({ focusRequest });
export const clearFocusRequest = () => setView({ focusRequest: undefined });
