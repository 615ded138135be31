import { commandLabels, type CommandId } from "../../../shared/window-commands";
import type { MenuItem } from "../../kit/menu";
import { runCommand } from "../../state/commands";
import { maxVisible, withMoved } from "../../state/layout";
import { changeLayout, hidePane, labelOf, showPane, usePanes } from "../../state/pane-store";
import { record, sync, teach } from "../../state/pane-tasks";
import { reportFailure } from "../../state/status-store";
import { editTarget } from "../../state/view-store";
import { text } from "./text";

export function paneMenu(target: string, position: number, hasTask: boolean): MenuItem[][] {
  const layout = usePanes.getState();
  const { open, visible, live } = layout;
  const embedded = live[target]?.host === "embedded";
  const command = (id: CommandId, disabled = false): MenuItem => ({
    label: commandLabels[id],
    shortcut: id,
    disabled,
    run() {
      changeLayout({ focused: target });
      // Radix focuses the menu's button as the menu closes. The command runs after that, so that it can move the focus.
      setTimeout(() => runCommand(id), 50);
    },
  });
  const move = (label: string, to: number): MenuItem => ({
    label,
    disabled: visible[to] === undefined,
    run: () => changeLayout(withMoved(layout, target, to)),
  });
  const task = (label: string, start: (target: string) => Promise<void>): MenuItem => ({
    label,
    disabled: !live[target] || hasTask,
    run: () => reportFailure(start(target)),
  });
  const hidden = visible.length < maxVisible ? open.filter((other) => !visible.includes(other)) : [];
  return [
    (["find", "zoom_in", "zoom_out", "zoom_reset"] as const).map((id) => command(id, !embedded)),
    [
      ...hidden.map((other) => ({ label: text.menu.showBeside(labelOf(other)), run: () => showPane(other, true) })),
      move(text.menu.moveLeft, position - 1),
      move(text.menu.moveRight, position + 1),
      { label: text.menu.hide, disabled: open.length < 2, run: () => hidePane(target) },
    ],
    [task(text.menu.sync, sync), task(text.menu.teach, teach), task(text.menu.record, record)],
    [{ label: text.menu.settings, run: () => editTarget(target) }, command("close_pane")],
  ];
}
