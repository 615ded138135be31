import { Notification } from "electron";
import { resourcePath } from "../../node/installation";
import type { Job } from "../../shared/methods/jobs";
import type { PaneInfo } from "../../shared/methods/panes";
import { text } from "./text";

const longReplyMs = 8000;

// The system keeps notifications and shows them on the lock screen, so one never holds a reply or a file's name.
function notify(title: string, body: string, onClick: () => void): void {
  new Notification({ title, body, icon: resourcePath("icons", "icon.png") }).on("click", onClick).show();
}

export function notifyOfLongReply(before: PaneInfo | undefined, now: PaneInfo, onClick: () => void): void {
  if (before?.state !== "replying" || now.state === "replying" || now.state === "loading") return;
  if (Date.parse(now.since) - Date.parse(before.since) < longReplyMs) return;
  notify(now.state === "ready" ? text.replied(now.label) : text.needsLook(now.label), text.clickToShow, onClick);
}

export function notifyOfEndedJob({ kind, state }: Job, onClick: () => void): void {
  if (kind === "round" || (state !== "done" && state !== "failed")) return;
  notify(state === "done" ? text.jobDone : text.jobFailed, text.clickForJobs, onClick);
}
