import { Check } from "lucide-react";
import { Button } from "../../kit/buttons";
import { hostOf, initialsOf } from "../../kit/wording";
import { call } from "../../state/bridge";
import { demo, showPane, usePanes } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { closeDialog } from "../../state/view-store";
import { text } from "./text";

async function addPreset(target: string): Promise<void> {
  closeDialog();
  await call("init", { target });
  showPane(target);
}

export function PresetList() {
  const targets = usePanes((panes) => panes.targets);
  const presets = targets.filter((one) => one.name !== demo && (one.source === "preset" || one.extends === one.name));
  return (
    <ul className="plain-list preset-list" aria-label={text.add.presets}>
      {presets.map(({ name, label, base_url: url, source }) => (
        <li key={name} className="row">
          <span className="monogram" data-letters={initialsOf(label)} />
          <div className="grow">
            <p className="clip">{label}</p>
            <p className="clip small muted">{hostOf(url)}</p>
          </div>
          {source === "config" ? (
            <Button look="quiet" icon={Check} disabled>
              {text.add.added}
            </Button>
          ) : (
            <Button aria-label={text.add.addNamed(label)} onClick={() => reportFailure(addPreset(name))}>
              {text.add.add}
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
