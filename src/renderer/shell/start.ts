import type { WindowEvent } from "../../shared/window";
import { commandFor } from "../../shared/window-commands";
import { onEvent, windowCall } from "../bridge";
import { followKeyboard } from "../chat/keyboard";
import { showPane, startPanes, wake } from "../chat/pane-store";
import { followReplies } from "../composer/exchange-store";
import { followJobs } from "../jobs/job-store";
import { onMac } from "../kit/buttons";
import { runCommand } from "./commands";
import { attempt, report, useShell } from "./shell-store";

function reportDownload({ state, name, path }: Extract<WindowEvent, { type: "download" }>): void {
  if (state === "started") report({ text: `Downloading ${name}…` });
  else if (state === "saved") report({ text: `Downloaded ${name}`, path });
  else report({ text: `The download of ${name} failed. Try it again in the pane.`, problem: true });
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, code, shiftKey: shift, altKey: alt } = event;
  const command = commandFor({ key, code, shift, alt, mod: onMac ? event.metaKey : event.ctrlKey });
  if (!command) return;
  event.preventDefault();
  runCommand(command);
}

/** Fills the stores and keeps them up to date. */
export async function start(): Promise<void> {
  const boot = await windowCall("boot");
  useShell.setState({ theme: boot.theme, questions: boot.questions, version: boot.version });
  onEvent((event) => {
    if (event.type === "command") runCommand(event.command);
    if (event.type === "questions") useShell.setState({ questions: event.questions });
    if (event.type === "download") reportDownload(event);
    if (event.type === "show" && event.target) showPane(event.target);
    if (event.type === "show") wake();
  });
  addEventListener("keydown", onKeyDown);
  // After the click has had its effect, so that the layout doesn't move under the pointer.
  addEventListener("click", () => useShell.getState().questions.length === 0 && setTimeout(wake), { capture: true });
  followKeyboard();
  followReplies();
  attempt(followJobs());
  const panes = startPanes(boot);
  attempt(panes);
  await Promise.allSettled([panes]);
}
