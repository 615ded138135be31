import { commandLabels, type CommandId } from "../../../shared/window-commands";
import type { MenuItem } from "../../kit/menu";
import { runCommand } from "../../state/commands";
import { maxVisible, withMoved } from "../../state/layout";
import { changeLayout, hidePane, labelOf, showPane, usePanes } from "../../state/pane-store";
import { record, sync, teach } from "../../state/pane-tasks";
import { reportFailure } from "../../state/status-store";
import { editTarget } from "../../state/view-store";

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
      ...hidden.map((other) => ({ label: `Show ${labelOf(other)} beside`, run: () => showPane(other, true) })),
      move("Move left", position - 1),
      move("Move right", position + 1),
      { label: "Hide, and keep it open", disabled: open.length < 2, run: () => hidePane(target) },
    ],
    [task("Sync conversations", sync), task("Teach this site…", teach), task("Record a flow", record)],
    [{ label: "Site settings", run: () => editTarget(target) }, command("close_pane")],
  ];
}
