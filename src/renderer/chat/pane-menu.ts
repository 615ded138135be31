import { commands, type CommandId } from "../../shared/window-commands";
import type { MenuItem } from "../kit/menu";
import { runCommand } from "../shell/commands";
import { attempt, editTarget } from "../shell/shell-store";
import { mostInView, withMoved } from "./layout";
import { changeLayout, hidePane, labelOf, showPane, usePanes } from "./pane-store";
import { record, sync, teach } from "./pane-tasks";

export function paneMenu(target: string, position: number, occupied: boolean): MenuItem[][] {
  const layout = usePanes.getState();
  const { open, visible, live } = layout;
  const embedded = live[target]?.host === "embedded";
  const command = (id: CommandId, disabled = false): MenuItem => ({
    label: commands[id].label,
    shortcut: id,
    disabled,
    run() {
      changeLayout({ focused: target });
      // A closing menu hands the keyboard back to its button, which must not undo what the command does with it.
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
    disabled: !live[target] || occupied,
    run: () => attempt(start(target)),
  });
  const behind = visible.length < mostInView ? open.filter((other) => !visible.includes(other)) : [];
  return [
    (["find", "zoom_in", "zoom_out", "zoom_reset"] as const).map((id) => command(id, !embedded)),
    [
      ...behind.map((other) => ({ label: `Show ${labelOf(other)} beside`, run: () => showPane(other, true) })),
      move("Move left", position - 1),
      move("Move right", position + 1),
      { label: "Hide, and keep it open", disabled: open.length < 2, run: () => hidePane(target) },
    ],
    [task("Sync conversations", sync), task("Teach this site…", teach), task("Record a flow", record)],
    [{ label: "Site settings", run: () => editTarget(target) }, command("close_pane")],
  ];
}
