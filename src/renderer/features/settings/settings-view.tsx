import "./settings.css";
import { Plus, SlidersHorizontal } from "lucide-react";
import { Button } from "../../kit/buttons";
import { StateDot } from "../../kit/pane-state";
import { setTheme, useApp } from "../../state/app-store";
import { call } from "../../state/bridge";
import { runCommand } from "../../state/commands";
import { usePanes } from "../../state/pane-store";
import { editTarget, useView } from "../../state/view-store";
import { AtHandSettings } from "./at-hand";
import { text as checkText } from "./check-text";
import { Doctor } from "./doctor";
import { MirrorSettings } from "./mirror-settings";
import { Setting } from "./setting";
import { TargetSettings } from "./target-settings";
import { text } from "./text";

const themes = ["system", "light", "dark"] as const;

function General() {
  const { theme, version } = useApp();
  return (
    <>
      <header>
        <h2>{text.general}</h2>
        <p className="muted">AI-CLI-Bridge {version}</p>
      </header>
      <div className="setting-group">
        <Setting title={text.theme.title} text={text.theme.hint}>
          <div className="segments" role="group" aria-label={text.theme.title}>
            {themes.map((name) => (
              <Button key={name} look="quiet" aria-pressed={theme === name} onClick={() => setTheme(name)}>
                {text.theme[name]}
              </Button>
            ))}
          </div>
        </Setting>
        <Setting title={text.language.title} text={text.language.hint} />
        <Setting title={text.shortcuts.title} text={text.shortcuts.hint}>
          <Button onClick={() => runCommand("shortcuts")}>{text.shortcuts.show}</Button>
        </Setting>
      </div>
      <MirrorSettings />
      <AtHandSettings />
      <Doctor hint={checkText.appHint} run={() => call("doctor.startup", {})} />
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
      <nav aria-label={text.title}>
        <header className="bar">
          <h1>{text.title}</h1>
        </header>
        <div className="scroll">
          <button className="nav-item" aria-current={target ? undefined : "page"} onClick={() => editTarget()}>
            <SlidersHorizontal aria-hidden /> {text.general}
          </button>
          <p className="small muted">{text.sites}</p>
          {sites.map(({ name, label, error }) => (
            <button
              key={name}
              className="nav-item"
              aria-current={name === editing ? "page" : undefined}
              onClick={() => editTarget(name)}
            >
              <StateDot state={live[name]?.state ?? "closed"} />
              <span className="grow clip">{label}</span>
              {error && <span className="badge warn">{text.invalid}</span>}
            </button>
          ))}
          <button className="nav-item" onClick={() => runCommand("add")}>
            <Plus aria-hidden /> {text.addSite}
          </button>
        </div>
      </nav>
      <div key={target?.name} className="scroll grow">
        <div className="settings-page">{target ? <TargetSettings target={target} /> : <General />}</div>
      </div>
    </div>
  );
}
