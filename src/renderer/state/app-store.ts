import type { Boot, OpenQuestion, Theme } from "../../shared/window";
import { createStore } from "../kit/store";
import { onEvent, windowCall } from "./bridge";
import { reportFailure } from "./status-store";

interface AppState {
  /** Approvals, permission requests and the like that wait for the person, oldest first. */
  questions: OpenQuestion[];
  theme: Theme;
  version: string;
}

const [useApp, setApp] = createStore<AppState>({ questions: [], theme: "system", version: "" });
export { useApp };

export function setTheme(theme: Theme): void {
  setApp({ theme });
  reportFailure(windowCall("setTheme", theme));
}

export function followApp({ questions, theme, version }: Boot): void {
  setApp({ questions, theme, version });
  onEvent((event) => event.type === "questions" && setApp({ questions: event.questions }));
}
