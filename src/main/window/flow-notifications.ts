import { Notification } from "electron";
import { resourcePath } from "../../node/installation";
import type { UnattendedFailure } from "../../shared/events";
import { text } from "./text";

// The system shows notifications on the lock screen, so one never holds the error, which may quote a page.
export function notifyOfFailure({ cause, name }: UnattendedFailure, onClick: () => void): void {
  new Notification({
    title: cause === "schedule" ? text.scheduleFailed(name) : text.flowFailed(name),
    body: text.clickForReason,
    icon: resourcePath("icons", "icon.png"),
  })
    .on("click", onClick)
    .show();
}
