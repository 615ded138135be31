export interface CommandInfo {
  label: string;
  /** `Mod` is Ctrl, or Command on macOS. */
  keys?: string;
}

/** The menu, the palette and the keyboard all come from this table. */
const table = {
  new_chat: { label: "New chat", keys: "Mod+N" },
  add: { label: "Add a site…", keys: "Mod+T" },
  import: { label: "Import an export…" },
  sync: { label: "Sync conversations…" },
  batch: { label: "Run a batch…" },
  close_pane: { label: "Close pane", keys: "Mod+W" },
  settings: { label: "Settings", keys: "Mod+," },
  quit: { label: "Quit", keys: "Mod+Q" },
  palette: { label: "Command palette…", keys: "Mod+K" },
  chat: { label: "Go to Chat", keys: "Mod+1" },
  archive: { label: "Go to Archive", keys: "Mod+2" },
  jobs: { label: "Go to Jobs", keys: "Mod+3" },
  blocks: { label: "Show or hide Blocks", keys: "Mod+Shift+B" },
  compare: { label: "Compare replies", keys: "Mod+Shift+M" },
  composer: { label: "Write a prompt", keys: "Mod+J" },
  stop: { label: "Stop all replies", keys: "Mod+." },
  find: { label: "Find…", keys: "Mod+F" },
  address: { label: "Edit the address", keys: "Mod+L" },
  back: { label: "Back", keys: "Mod+[" },
  reload: { label: "Reload pane", keys: "Mod+R" },
  zoom_in: { label: "Zoom in", keys: "Mod+=" },
  zoom_out: { label: "Zoom out", keys: "Mod+-" },
  zoom_reset: { label: "Actual size", keys: "Mod+0" },
  next_pane: { label: "Next pane", keys: "F6" },
  previous_pane: { label: "Previous pane", keys: "Shift+F6" },
  welcome: { label: "Welcome" },
  shortcuts: { label: "Keyboard shortcuts", keys: "F1" },
} satisfies Record<string, CommandInfo>;

export type CommandId = keyof typeof table;
export const commands: Record<CommandId, CommandInfo> = table;
export const commandIds = Object.keys(table) as CommandId[];

export interface KeyPress {
  key: string;
  code: string;
  mod: boolean;
  shift: boolean;
  alt: boolean;
}

export function commandFor({ key, code, mod, shift, alt }: KeyPress): CommandId | undefined {
  if (alt) return undefined;
  if (mod && key === "+") return "zoom_in";
  // On a layout such as Cyrillic or AZERTY, a key types something other than the letter or digit of its shortcut.
  const printed = /^Digit(\d)$/.exec(code) ?? (/^[ -~]+$/.test(key) ? null : /^Key(\w)$/.exec(code));
  const keys = `${mod ? "Mod+" : ""}${shift ? "Shift+" : ""}${printed?.[1] ?? key.toUpperCase()}`;
  return commandIds.find((id) => commands[id].keys === keys);
}
