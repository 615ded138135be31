import "./settings.css";
import { Plus, SlidersHorizontal } from "lucide-react";
import { Button } from "../../kit/buttons";
import { StateDot } from "../../kit/pane-state";
import { setTheme, useApp } from "../../state/app-store";
import { call } from "../../state/bridge";
import { runCommand } from "../../state/commands";
import { usePanes } from "../../state/pane-store";
import { editTarget, useView } from "../../state/view-store";
import { Doctor } from "./doctor";
import { MirrorSettings } from "./mirror-settings";
import { Setting } from "./setting";
import { TargetSettings } from "./target-settings";

const themes = [
  ["system", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

function General() {
  const { theme, version } = useApp();
  return (
    <>
      <header>
        <h2>General</h2>
        <p className="muted">AI-CLI-Bridge {version}</p>
      </header>
      <div className="setting-group">
        <Setting title="Theme" text="Sites that follow the system's theme follow this one.">
          <div className="segments" role="group" aria-label="Theme">
            {themes.map(([name, label]) => (
              <Button key={name} look="quiet" aria-pressed={theme === name} onClick={() => setTheme(name)}>
                {label}
              </Button>
            ))}
          </div>
        </Setting>
        <Setting title="Keyboard shortcuts" text="They work while a site has the keyboard, too.">
          <Button onClick={() => runCommand("shortcuts")}>Show shortcuts</Button>
        </Setting>
      </div>
      <MirrorSettings />
      <Doctor text="Checks the runtime, the folders and every config." run={() => call("doctor.startup", {})} />
    </>
  );
}

export default function SettingsView() {
  const { targets, open, live } = usePanes();
  const editing = useView((state) => state.editing);
  const target = targets.find(({ name }) => name === editing);
  const sites = targets
    .filter(({ name, source }) => source === "config" || open.includes(name) || name === editing)
    .toSorted((a, b) => a.label.localeCompare(b.label));
  return (
    <div className="card grow settings">
      <nav aria-label="Settings">
        <header className="bar">
          <h1>Settings</h1>
        </header>
        <div className="scroll">
          <button className="nav-item" aria-current={target ? undefined : "page"} onClick={() => editTarget()}>
            <SlidersHorizontal aria-hidden /> General
          </button>
          <p className="small muted">Sites</p>
          {sites.map(({ name, label, error }) => (
            <button
              key={name}
              className="nav-item"
              aria-current={name === editing ? "page" : undefined}
              onClick={() => editTarget(name)}
            >
              <StateDot state={live[name]?.state ?? "closed"} />
              <span className="grow clip">{label}</span>
              {error && <span className="badge warn">Invalid</span>}
            </button>
          ))}
          <button className="nav-item" onClick={() => runCommand("add")}>
            <Plus aria-hidden /> Add a site
          </button>
        </div>
      </nav>
      <div key={target?.name} className="scroll grow">
        <div className="settings-page">{target ? <TargetSettings target={target} /> : <General />}</div>
      </div>
    </div>
  );
}
