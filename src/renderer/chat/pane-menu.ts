import type { CommandId } from "../../shared/window-commands";
import { commands } from "../../shared/window-commands";
import type { MenuItem } from "../kit/menu";
import { runCommand } from "../shell/commands";
import { editTarget } from "../shell/shell-store";
import { mostInView, withMoved } from "./layout";
import { changeLayout, hidePane, labelOf, showPane, usePanes } from "./pane-store";

export function paneMenu(target: string, position: number): MenuItem[][] {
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
  const behind = visible.length < mostInView ? open.filter((other) => !visible.includes(other)) : [];
  return [
    (["find", "zoom_in", "zoom_out", "zoom_reset"] as const).map((id) => command(id, !embedded)),
    [
      ...behind.map((other) => ({ label: `Show ${labelOf(other)} beside`, run: () => showPane(other, true) })),
      move("Move left", position - 1),
      move("Move right", position + 1),
      { label: "Hide, and keep it open", disabled: open.length < 2, run: () => hidePane(target) },
    ],
    [{ label: "Site settings", run: () => editTarget(target) }, command("close_pane")],
  ];
}
