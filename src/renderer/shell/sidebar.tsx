import {
  Archive,
  History,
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
import { SessionItem, SessionsDialog } from "../features/chat/session-list";
import { keysOf } from "../kit/buttons";
import { StateDot, stateLabels } from "../kit/pane-state";
import { initialsOf } from "../kit/wording";
import { windowCall } from "../state/bridge";
import { runCommand } from "../state/commands";
import { useJobs } from "../state/job-store";
import { labelOf, showPane, usePanes, useSites } from "../state/pane-store";
import { setComparing, useSessions } from "../state/session-store";
import { reportFailure } from "../state/status-store";
import { openDialog, useView } from "../state/view-store";
import { text } from "./sidebar-text";

const listedSessions = 30;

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
        title={`${label} · ${stateLabels[state]}`}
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

function Sessions() {
  const list = useSessions((sessions) => sessions.list);
  if (list.length === 0) return null;
  return (
    <>
      <h2>{text.sessions}</h2>
      <ul className="plain-list sessions" aria-label={text.sessions}>
        {list.slice(0, listedSessions).map((session) => (
          <SessionItem key={session.name} session={session} />
        ))}
      </ul>
      <button
        className="nav-item all-sessions-item"
        data-needed={list.length > listedSessions}
        aria-label={text.allSessions}
        title={text.allSessions}
        onClick={() => openDialog(<SessionsDialog />)}
      >
        <History aria-hidden />
        <span>{text.allSessions}</span>
      </button>
    </>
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
    <nav className="sidebar" aria-label={text.main}>
      <Item icon={MessagesSquare} label={text.chat} command="chat" />
      <Item icon={Archive} label={text.archive} command="archive" />
      <Item icon={Workflow} label={flowsText.flows} command="flows" />
      <Item icon={ListChecks} label={text.jobs} command="jobs" note={running ? text.running(running) : undefined} />
      <Sessions />
      <h2>{text.sites}</h2>
      <ul className="plain-list" aria-label={text.sites}>
        {sites.map((target) => (
          <SiteItem key={target} target={target} />
        ))}
      </ul>
      <Item icon={Plus} label={text.addSite} command="add" />
      <div className="grow" />
      <Item icon={Search} label={text.commands} command="palette" note={keysOf("palette")} />
      <Item icon={Settings} label={text.settings} command="settings" />
      <button
        className="nav-item"
        aria-label={text.menu}
        title={`${text.menu} (Alt)`}
        aria-haspopup="menu"
        onClick={showMenu}
      >
        <Menu aria-hidden />
        <span>{text.menu}</span>
      </button>
    </nav>
  );
}
