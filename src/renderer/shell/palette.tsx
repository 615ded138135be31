import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useState } from "react";
import { commandIds, commandLabels } from "../../shared/window-commands";
import { keysOf } from "../kit/buttons";
import { Dialog } from "../kit/dialog";
import { setTheme } from "../state/app-store";
import { searchArchive } from "../state/archive-store";
import { runCommand } from "../state/commands";
import { showPane, usePanes } from "../state/pane-store";
import { setComparing } from "../state/session-store";
import { closeDialog } from "../state/view-store";
import { text } from "./text";

interface PaletteItem {
  label: string;
  keys?: string;
  run: () => void;
}

/** "reglages" finds "Réglages". */
const folded = (words: string) => words.normalize("NFD").replaceAll(/\p{M}/gu, "").toLowerCase();

export default function Palette() {
  const [typed, setTyped] = useState("");
  const targets = usePanes((panes) => panes.targets);
  const words = folded(typed).split(/\s+/);
  const matching = (items: PaletteItem[]) =>
    items.filter(({ label }) => words.every((word) => folded(label).includes(word)));
  const open = (target: string) => {
    setComparing(false);
    showPane(target);
  };
  const groups: Record<string, PaletteItem[]> = {
    [text.palette.commands]: matching([
      ...commandIds
        .filter((id) => id !== "palette")
        .map((id) => ({ label: commandLabels[id], keys: keysOf(id), run: () => runCommand(id) })),
      ...(["light", "dark", "system"] as const).map((theme) => ({
        label: text.palette[theme],
        run: () => setTheme(theme),
      })),
    ]),
    [text.palette.sites]: matching(
      targets.map(({ name, label }) => ({ label: text.palette.open(label), run: () => open(name) })),
    ),
    [text.palette.archive]: typed.trim()
      ? [{ label: text.palette.search(typed), run: () => searchArchive(typed) }]
      : [],
  };
  return (
    <Dialog title={text.palette.title} kind="palette" onClose={closeDialog}>
      <Command label={text.palette.field} shouldFilter={false} vimBindings={false} disablePointerSelection loop>
        <div className="row palette-search">
          <Search aria-hidden className="muted" />
          <Command.Input data-first placeholder={text.palette.placeholder} value={typed} onValueChange={setTyped} />
        </div>
        <Command.List>
          {Object.entries(groups)
            .filter(([, items]) => items.length > 0)
            .map(([heading, items]) => (
              <Command.Group key={heading} heading={heading}>
                {items.map((item, index) => (
                  <Command.Item
                    key={`${index} ${item.label}`}
                    value={`${index} ${item.label}`}
                    className="row"
                    onSelect={() => {
                      closeDialog();
                      item.run();
                    }}
                  >
                    <span className="grow clip">{item.label}</span>
                    <kbd>{item.keys}</kbd>
                  </Command.Item>
                ))}
              </Command.Group>
            ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
