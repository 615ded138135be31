import {
  Archive,
  ListChecks,
  Menu,
  MessagesSquare,
  Plus,
  Search,
  Settings,
  Workflow,
  type LucideIcon,
} from "lucide-react";
import type { MouseEvent } from "react";
import type { CommandId } from "../../shared/window-commands";
import { text as flowsText } from "../features/flows/text";
import { keysOf } from "../kit/buttons";
import { StateDot, stateLabels } from "../kit/pane-state";
import { initialsOf } from "../kit/wording";
import { windowCall } from "../state/bridge";
import { runCommand } from "../state/commands";
import { setComparing } from "../state/exchange-store";
import { useJobs } from "../state/job-store";
import { labelOf, showPane, usePanes, useSites } from "../state/pane-store";
import { reportFailure } from "../state/status-store";
import { useView } from "../state/view-store";

function Item({
  icon: Icon,
  label,
  command,
  note,
}: {
  icon: LucideIcon;
  label: string;
  command: CommandId;
  note?: string;
}) {
  const current = useView((state) => state.view === command);
  return (
    <button
      className="nav-item"
      aria-label={label}
      aria-current={current ? "page" : undefined}
      title={`${label} (${keysOf(command)})`}
      onClick={() => runCommand(command)}
    >
      <Icon aria-hidden />
      <span className="grow clip">{label}</span>
      {note && <kbd>{note}</kbd>}
    </button>
  );
}

function SiteItem({ target }: { target: string }) {
  const state = usePanes((panes) => panes.live[target]?.state ?? "closed");
  const inView = usePanes((panes) => panes.visible.includes(target));
  const label = usePanes(() => labelOf(target));
  return (
    <li>
      <button
        className="nav-item site"
        data-in-view={inView}
        aria-label={`${label}, ${stateLabels[state]}`}
        title={`${label}: ${stateLabels[state]}`}
        onClick={() => {
          setComparing(false);
          showPane(target);
        }}
      >
        <i className="monogram" data-letters={initialsOf(label)} />
        <StateDot state={state} />
        <span className="grow clip">{label}</span>
        {state !== "ready" && state !== "closed" && <span className="small muted">{stateLabels[state]}</span>}
      </button>
    </li>
  );
}

function showMenu({ currentTarget }: MouseEvent): void {
  const { right, top } = currentTarget.getBoundingClientRect();
  reportFailure(windowCall("showMenu", { x: Math.round(right), y: Math.round(top) }));
}

export function Sidebar() {
  const running = useJobs((jobs) => jobs.list.filter(({ state }) => state === "running").length);
  const sites = useSites();
  return (
    <nav className="sidebar" aria-label="Main">
      <Item icon={MessagesSquare} label="Chat" command="chat" />
      <Item icon={Archive} label="Archive" command="archive" />
      <Item icon={Workflow} label={flowsText.flows} command="flows" />
      <Item icon={ListChecks} label="Jobs" command="jobs" note={running ? `${running} running` : undefined} />
      <h2>Sites</h2>
      <ul className="plain-list" aria-label="Sites">
        {sites.map((target) => (
          <SiteItem key={target} target={target} />
        ))}
      </ul>
      <Item icon={Plus} label="Add a site" command="add" />
      <div className="grow" />
      <Item icon={Search} label="Commands" command="palette" note={keysOf("palette")} />
      <Item icon={Settings} label="Settings" command="settings" />
      <button className="nav-item" aria-label="Menu" title="Menu (Alt)" aria-haspopup="menu" onClick={showMenu}>
        <Menu aria-hidden />
        <span>Menu</span>
      </button>
    </nav>
  );
}
