import { Notification } from "electron";
import { resourcePath } from "../../node/installation";
import type { PaneInfo } from "../../shared/methods/panes";
import { text } from "./text";

const longReplyMs = 8000;

// The system keeps notifications and shows them on the lock screen, so one never holds the reply's text.
export function notifyOfLongReply(before: PaneInfo | undefined, now: PaneInfo, onClick: () => void): void {
  if (before?.state !== "replying" || now.state === "replying" || now.state === "loading") return;
  if (Date.parse(now.since) - Date.parse(before.since) < longReplyMs) return;
  new Notification({
    title: now.state === "ready" ? text.replied(now.label) : text.needsLook(now.label),
    body: text.clickToShow,
    icon: resourcePath("icons", "icon.png"),
  })
    .on("click", onClick)
    .show();
}
