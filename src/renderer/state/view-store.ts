import type { ReactElement } from "react";
import { createStore } from "../kit/store";

export type View = "chat" | "archive" | "jobs" | "flows" | "settings";

/** The dialogs that commands open. The shell has a component for each name. */
export type DialogName = "add" | "import" | "sync" | "batch" | "close_pane" | "palette" | "shortcuts" | "quick_ask";

interface ViewState {
  view: View;
  dialog?: DialogName | ReactElement;
  /** The target whose settings are shown. */
  editing?: string;
  /** The name of the field that is to get the keyboard focus once it is on screen. */
  focusRequest?: string;
  /** Saves the changes in the form that is shown, and resolves with whether that worked. Absent while there are none. */
  saveChanges?: () => Promise<boolean>;
  /** Where the person wanted to go, until they have said what becomes of their changes. */
  leavingFor?: Place;
}

type Place = Pick<ViewState, "view" | "editing">;

const [useView, setView] = createStore<ViewState>({ view: "chat" });
export { useView };

function visit(place: Place): void {
  const { view, editing, saveChanges } = useView.getState();
  const leaves = place.view !== view || place.editing !== editing;
  setView(saveChanges && leaves ? { leavingFor: place } : place);
}

export const goTo = (view: View) => visit({ view, editing: useView.getState().editing });
export function editTarget(editing?: string): void {
  closeDialog();
  visit({ view: "settings", editing });
}
export const setSaveChanges = (saveChanges: ViewState["saveChanges"]) => setView({ saveChanges });
export const stay = () => setView({ leavingFor: undefined });
export const leave = () => setView(({ leavingFor }) => ({ ...leavingFor, leavingFor: undefined }));
export const openDialog = (dialog: DialogName | ReactElement) => setView({ dialog });
export const closeDialog = () => setView({ dialog: undefined });
export const requestFocus = (focusRequest: string) => setView({ focusRequest });
export const clearFocusRequest = () => setView({ focusRequest: undefined });
