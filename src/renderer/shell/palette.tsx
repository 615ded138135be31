import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useState } from "react";
import { commandIds, commands, type CommandId } from "../../shared/window-commands";
import { searchArchive } from "../archive/archive-store";
import { showPane, usePanes } from "../chat/pane-store";
import { setComparing } from "../composer/exchange-store";
import { keysOf } from "../kit/buttons";
import { Dialog } from "../kit/dialog";
import { closeDialog, setTheme } from "./shell-store";

interface Entry {
  label: string;
  keys?: string;
  run: () => void;
}

export default function Palette({ run }: { run: (command: CommandId) => void }) {
  const [typed, setTyped] = useState("");
  const targets = usePanes((panes) => panes.targets);
  const words = typed.toLowerCase().split(/\s+/);
  const matching = (entries: Entry[]) =>
    entries.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
  const open = (target: string) => {
    setComparing(false);
    showPane(target);
  };
  const groups: Record<string, Entry[]> = {
    Commands: matching([
      ...commandIds
        .filter((id) => id !== "palette")
        .map((id) => ({ label: commands[id].label, keys: keysOf(id), run: () => run(id) })),
      ...(["light", "dark", "system"] as const).map((theme) => ({
        label: `Use the ${theme} theme`,
        run: () => setTheme(theme),
      })),
    ]),
    Sites: matching(targets.map(({ name, label }) => ({ label: `Open ${label}`, run: () => open(name) }))),
    Archive: typed.trim() ? [{ label: `Search the archive for “${typed}”`, run: () => searchArchive(typed) }] : [],
  };
  return (
    <Dialog title="Command palette" kind="palette" onClose={closeDialog}>
      <Command label="Command" shouldFilter={false} vimBindings={false} disablePointerSelection loop>
        <div className="row palette-search">
          <Search aria-hidden className="muted" />
          <Command.Input data-first placeholder="Type a command or a site…" value={typed} onValueChange={setTyped} />
        </div>
        <Command.List>
          {Object.entries(groups)
            .filter(([, entries]) => entries.length > 0)
            .map(([heading, entries]) => (
              <Command.Group key={heading} heading={heading}>
                {entries.map((entry, index) => (
                  <Command.Item
                    key={`${index} ${entry.label}`}
                    value={`${index} ${entry.label}`}
                    className="row"
                    onSelect={() => {
                      closeDialog();
                      entry.run();
                    }}
                  >
                    <span className="grow clip">{entry.label}</span>
                    <kbd>{entry.keys}</kbd>
                  </Command.Item>
                ))}
              </Command.Group>
            ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
