import { app, Menu, type MenuItemConstructorOptions, type WebContents } from "electron";
import { commandFor, commandKeys, commandLabels, type CommandId } from "../../shared/window-commands";
import { text } from "./text";

const onMac = process.platform === "darwin";
const separator = { type: "separator" } as const;
// Electron labels a role in English, whatever the system's language.
const roles = (...names: (keyof typeof text.roles)[]) => names.map((role) => ({ role, label: text.roles[role] }));

export function setAppMenu(run: (command: CommandId) => void): void {
  const items = (...ids: CommandId[]) =>
    ids.map((id): MenuItemConstructorOptions => ({
      id,
      label: commandLabels[id],
      accelerator: commandKeys[id]?.replace("Mod", "CmdOrCtrl"),
      // A site can swallow an accelerator, so the keys are caught before any page sees them.
      registerAccelerator: false,
      click: () => run(id),
    }));
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(onMac ? [{ role: "appMenu" } as const] : []),
      {
        label: text.menus.file,
        submenu: [
          ...items("new_chat", "quick_ask", "add"),
          separator,
          ...items("import", "sync", "batch"),
          separator,
          ...items("settings", "quit"),
        ],
      },
      {
        label: text.menus.edit,
        submenu: [...roles("undo", "redo"), separator, ...roles("cut", "copy", "paste", "selectAll")],
      },
      {
        label: text.menus.view,
        submenu: [
          ...items("palette"),
          separator,
          ...items("chat", "archive", "jobs", "flows"),
          separator,
          ...items("blocks", "compare"),
          separator,
          ...roles("togglefullscreen"),
        ],
      },
      {
        label: text.menus.pane,
        submenu: [
          ...items("composer", "stop"),
          separator,
          ...items("back", "reload", "address", "find"),
          separator,
          ...items("zoom_in", "zoom_out", "zoom_reset"),
          separator,
          ...items("next_pane", "previous_pane", "close_pane"),
        ],
      },
      { label: text.menus.help, submenu: [...items("welcome", "shortcuts"), separator, ...roles("about")] },
    ]),
  );
}

/** Makes the app's shortcuts work while this site has the keyboard. */
export function catchShortcuts(contents: WebContents, run: (command: CommandId) => void): void {
  contents.on("before-input-event", (event, input) => {
    const command = input.type === "keyDown" && commandFor({ ...input, mod: onMac ? input.meta : input.control });
    if (!command) return;
    event.preventDefault();
    run(command);
  });
}
