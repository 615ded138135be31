import type { WindowEvent } from "../../shared/window";
import { commandFor } from "../../shared/window-commands";
import { onMac } from "../kit/buttons";
import { followApp, useApp } from "../state/app-store";
import { onEvent, windowCall } from "../state/bridge";
import { runCommand } from "../state/commands";
import { followDraft } from "../state/draft-store";
import { followRounds } from "../state/exchange-store";
import { followFlows } from "../state/flow-store";
import { followJobs } from "../state/job-store";
import { followFocus } from "../state/keyboard";
import { activate, showPane, startPanes } from "../state/pane-store";
import { followOverlays } from "../state/placement";
import { followSessions } from "../state/session-store";
import { followStatus, reportFailure, showStatus } from "../state/status-store";
import { requestFocus } from "../state/view-store";
import { text } from "./text";

function reportDownload({ state, name, path }: Extract<WindowEvent, { type: "download" }>): void {
  showStatus({
    text: text.download[state](name),
    path: state === "saved" ? path : undefined,
    problem: state === "failed",
  });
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
  followApp(boot);
  onEvent((event) => {
    if (event.type === "command") runCommand(event.command);
    if (event.type === "download") reportDownload(event);
    if (event.type === "show" && event.target) showPane(event.target);
    if (event.type === "show") activate();
  });
  addEventListener("keydown", onKeyDown);
  // Deferred until the click has been handled, because loading panes can move the element under the pointer.
  addEventListener("click", () => useApp.getState().questions.length === 0 && setTimeout(activate), { capture: true });
  followStatus();
  followFocus();
  followOverlays();
  followSessions(boot);
  followRounds();
  followDraft(boot);
  requestFocus("composer");
  reportFailure(followJobs());
  reportFailure(followFlows());
  const panes = startPanes(boot);
  reportFailure(panes);
  await Promise.allSettled([panes]);
  if (boot.quickAsk) runCommand("quick_ask");
}
